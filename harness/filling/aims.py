"""The aims that follow from the cases alone: bounds, unusual answers, large shapes, families."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from operator import itemgetter

from harness.filling.candidates import ENLARGED, Candidate
from harness.filling.selection import Aim, Selection
from harness.judging.cases.case import Case
from harness.problem.model import Generator, Problem
from harness.text import as_text, clipped, counted, number

_NUMBER = re.compile(rb"(?<!\S)-?\d{1,40}(?:\.\d+)?(?!\S)")
_SPECIAL_ANSWER = re.compile(rb"-1|0|[^\d\n]{1,40}")
"""An answer such as -1, 0 or `impossible`, for which a solution usually has its own branch."""
_MOST_SPECIAL_ANSWERS = 5
"""With more different ones, none is special: they are words of the input, or the like."""
_READ_BYTES = 10_000
"""How much of an answer is searched for numbers."""
_SHORT_ANSWER_BYTES = 40
"""A large shape is ranked lower if it repeats an earlier answer of at most this length."""
_LIKELIEST_SHAPES = 2
"""A spec's first shapes show most overflows, so they keep their rank whatever their answers."""

_GREATEST_SIZE_WEIGHT = 10
"""The weight of a size's upper bound, against 1 for other bounds: it comes first if room is low."""
_MOST_NAMED_AIMS = 6
_AIM_TEXT_WIDTH = 120


def bounds(problem: Problem, cases: Sequence[Case]) -> list[Aim]:
    """Returns aims for the shortest input, and each name's min and max (or the longest input)."""
    aims = [_extreme("the shortest input", cases, lambda case: -len(case.input))]
    if problem.spec is None:
        return [*aims, _extreme("the longest input", cases, lambda case: len(case.input))]
    extents = [case.extent or {} for case in cases]
    for name in problem.spec.bounds:
        spans = {place: extent[name] for place, extent in enumerate(extents) if name in extent}
        if not spans:
            continue
        least = min(low for low, _ in spans.values())
        most = max(high for _, high in spans.values())
        with_least = [place for place, (low, _) in spans.items() if low == least]
        with_most = [place for place, (_, high) in spans.items() if high == most]
        aims.append(Aim(f"{name} = {number(least)}", frozenset(with_least)))
        weight = _GREATEST_SIZE_WEIGHT if name in problem.spec.size_names else 1
        aims.append(Aim(f"{name} = {number(most)}", frozenset(with_most), weight))
    return aims


def unusual_answers(cases: Sequence[Case]) -> list[Aim]:
    """Returns aims for the extreme numeric answers, and each special answer's largest input."""
    numbers = {case.input: _numbers_in(case) for case in cases}
    aims = []
    numbers_vary = len(set(map(tuple, numbers.values()))) > 1
    if numbers_vary:
        aims = [
            _extreme(
                "the greatest answer", cases, lambda case: max(numbers[case.input], default=0)
            ),
            _extreme("the least answer", cases, lambda case: -min(numbers[case.input], default=0)),
        ]

    by_answer = defaultdict(list)
    for place, case in enumerate(cases):
        if case.answer and _SPECIAL_ANSWER.fullmatch(case.answer.strip()):
            by_answer[case.answer.strip()].append(place)
    if len(by_answer) > _MOST_SPECIAL_ANSWERS:
        return aims
    for answer, places in by_answer.items():
        largest = max(places, key=lambda place: _size_key(cases[place]))
        aims.append(Aim(f"the largest input with the answer {as_text(answer)}", {largest}))
    return aims


def large_shapes(
    selection: Selection, candidates: Sequence[Candidate], families: Sequence[Generator]
) -> list[Aim]:
    """Returns an aim for each large case, the most valuable first.

    One that is not of full size comes late. So does one that repeats an earlier one's short
    answer, which is mostly a "no" that a slow program may reach without doing its work.
    """
    descriptions = {family.name: family.description for family in families}
    descriptions[ENLARGED] = "largest: a small case, repeated"
    answer_counts: Counter[bytes | None] = Counter()
    ranked: list[tuple[tuple[float, int], Aim]] = []
    for candidate in candidates:
        if not candidate.is_large_shape:
            continue
        case, family = candidate
        text = f"{descriptions[family]} ({family})"
        size = math.inf  # A recipe without a size is of the full size.
        if case.recipe and case.recipe.size:
            size = case.recipe.size
            text += f", but of size {number(size)}"
        earlier_repeats = 0
        if len(ranked) >= _LIKELIEST_SHAPES:
            earlier_repeats = answer_counts[case.answer]
        rank = (-size, earlier_repeats)
        ranked.append((rank, Aim(text, {selection.number_of(candidate)})))
        if case.answer and len(case.answer) <= _SHORT_ANSWER_BYTES:
            answer_counts[case.answer] += 1
    return [aim for _, aim in sorted(ranked, key=itemgetter(0))]


def each_family(
    selection: Selection, candidates: Sequence[Candidate], families: Sequence[Generator]
) -> list[Aim]:
    """Returns an aim for each family but the large ones: a case that no other family made."""
    families_by_case = defaultdict(set)
    for candidate in candidates:
        families_by_case[selection.number_of(candidate)].add(candidate.family)
    aims = []
    for family in families:
        if not family.large:
            text = f"from {family.name}: {family.description}".removesuffix(": ")
            own_cases = {
                place for place, names in families_by_case.items() if names == {family.name}
            }
            aims.append(Aim(text, own_cases, family.weight))
    return aims


def list_texts(aims: Sequence[Aim]) -> str:
    """Joins the first few aims' texts, as the reason for keeping a case."""
    texts = list(dict.fromkeys(clipped(aim.text, _AIM_TEXT_WIDTH) for aim in aims))
    if len(texts) > _MOST_NAMED_AIMS:
        others = counted(len(texts) - _MOST_NAMED_AIMS, "other")
        texts = [*texts[:_MOST_NAMED_AIMS], f"and {others}"]
    return "; ".join(texts)


def _extreme(text: str, cases: Sequence[Case], score: Callable[[Case], float]) -> Aim:
    """Returns the aim that the cases with the greatest `score` meet."""
    scores = [score(case) for case in cases]
    best = max(scores)
    return Aim(text, frozenset(place for place, value in enumerate(scores) if value == best))


def _size_key(case: Case) -> tuple[int, list[float]]:
    """A sort key for inputs: by length, and then by their greatest values."""
    return len(case.input), [most for _, most in (case.extent or {}).values()]


def _numbers_in(case: Case) -> list[float]:
    words = _NUMBER.findall((case.answer or b"")[:_READ_BYTES])
    return [float(word) if b"." in word else int(word) for word in words]
