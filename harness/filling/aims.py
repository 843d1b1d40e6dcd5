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
"""Such as `impossible`. A solution usually has a branch of its own for each."""
_MOST_SPECIAL_ANSWERS = 5
_READ_BYTES = 10_000
"""Of an answer."""
_SHORT_ANSWER_BYTES = 40
_LIKELIEST_SHAPES = 2
"""The first in a spec's list show most overflows, whatever their answers."""


def bounds(problem: Problem, cases: Sequence[Case]) -> list[Aim]:
    """The least and the greatest value of each name, or with no spec, of the input's length."""
    aims = [_extreme("the shortest input", cases, lambda case: -len(case.input))]
    if problem.spec is None:
        return [*aims, _extreme("the longest input", cases, lambda case: len(case.input))]
    extents = [case.extent or {} for case in cases]
    for name in problem.spec.bounds:
        spans = {place: extent[name] for place, extent in enumerate(extents) if name in extent}
        if not spans:
            continue
        least = min(map(itemgetter(0), spans.values()))
        most = max(map(itemgetter(1), spans.values()))
        at_least = [n for n, span in spans.items() if span[0] == least]
        at_most = [n for n, span in spans.items() if span[1] == most]
        aims.append(Aim(f"{name} = {number(least)}", frozenset(at_least)))
        # If there is little room, the greatest sizes come first.
        weight = 10 if name in problem.spec.size_names else 1
        aims.append(Aim(f"{name} = {number(most)}", frozenset(at_most), weight))
    return aims


def unusual_answers(cases: Sequence[Case]) -> list[Aim]:
    """The greatest and the least number, and the largest input for each special answer."""
    numbers = {case.input: _numbers_in(case) for case in cases}
    aims = []
    if len(set(map(tuple, numbers.values()))) > 1:
        aims = [
            _extreme("the greatest answer", cases, lambda c: max(numbers[c.input], default=0)),
            _extreme("the least answer", cases, lambda c: -min(numbers[c.input], default=0)),
        ]
    by_answer = defaultdict(list)
    for place, case in enumerate(cases):
        if case.answer and _SPECIAL_ANSWER.fullmatch(case.answer.strip()):
            by_answer[case.answer.strip()].append(place)
    if len(by_answer) > _MOST_SPECIAL_ANSWERS:
        return aims  # The answers are words of the input, or the like.
    for answer, places in by_answer.items():
        largest = max(places, key=lambda place: _size(cases[place]))
        aims.append(Aim(f"the largest input with the answer {as_text(answer)}", {largest}))
    return aims


def large_shapes(
    selection: Selection, candidates: Sequence[Candidate], families: Sequence[Generator]
) -> list[Aim]:
    """One for each large case, the most valuable first.

    One that is not of full size comes late. So does one that repeats an earlier one's short
    answer, which is mostly a "no" that a slow program may reach without doing its work.
    """
    descriptions = {family.name: family.description for family in families}
    descriptions[ENLARGED] = "largest: a small case, repeated"
    repeats: Counter[bytes | None] = Counter()
    ranked: list[tuple[tuple[float, int], Aim]] = []
    for candidate in candidates:
        if not candidate.is_large_shape:
            continue
        case, family = candidate
        text, size = f"{descriptions[family]} ({family})", math.inf
        if case.recipe and case.recipe.size:
            size = case.recipe.size
            text += f", but of size {number(size)}"
        is_likeliest = len(ranked) < _LIKELIEST_SHAPES
        rank = (-size, 0 if is_likeliest else repeats[case.answer])
        ranked.append((rank, Aim(text, {selection.number_of(candidate)})))
        if case.answer and len(case.answer) <= _SHORT_ANSWER_BYTES:
            repeats[case.answer] += 1
    return [aim for _, aim in sorted(ranked, key=itemgetter(0))]


def each_family(
    selection: Selection, candidates: Sequence[Candidate], families: Sequence[Generator]
) -> list[Aim]:
    """A case of each generator but the large ones. One that several make is typical of none."""
    makers = defaultdict(set)
    for candidate in candidates:
        makers[selection.number_of(candidate)].add(candidate.family)
    aims = []
    for family in families:
        if not family.large:
            text = f"from {family.name}: {family.description}".removesuffix(": ")
            own = {place for place, names in makers.items() if names == {family.name}}
            aims.append(Aim(text, own, family.weight))
    return aims


def listed(aims: Sequence[Aim]) -> str:
    """A reason that names the first few aims."""
    most_named = 6
    texts = list(dict.fromkeys(clipped(aim.text, 120) for aim in aims))
    if len(texts) > most_named:
        texts[most_named:] = [f"and {counted(len(texts) - most_named, 'other')}"]
    return "; ".join(texts)


def _extreme(text: str, cases: Sequence[Case], score: Callable[[Case], float]) -> Aim:
    scores = [score(case) for case in cases]
    best = max(scores)
    return Aim(text, frozenset(place for place, each in enumerate(scores) if each == best))


def _size(case: Case) -> tuple[int, list[float]]:
    """Of two inputs of one length, such as two numbers, that with the greater values."""
    return len(case.input), [most for _, most in (case.extent or {}).values()]


def _numbers_in(case: Case) -> list[float]:
    words = _NUMBER.findall((case.answer or b"")[:_READ_BYTES])
    return [float(word) if b"." in word else int(word) for word in words]
