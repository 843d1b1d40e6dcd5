"""The aims that follow from the cases alone: bounds, unusual answers, large shapes, families."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from operator import itemgetter

from harness.filling.candidates import Candidate
from harness.filling.selection import Aim, Selection
from harness.judging.case import Case
from harness.problem.model import Generator, Problem
from harness.text import as_text, clipped, counted, number

_NUMBER = re.compile(rb"(?<!\S)-?\d{1,40}(?:\.\d+)?(?!\S)")
_SPECIAL_ANSWER = re.compile(rb"-1|0|[^\d\n]{1,40}")
"""Such as `impossible`. A solution usually has a branch of its own for each."""
_LEAST_REPEATS = 3
_MOST_SPECIAL_ANSWERS = 3
_READ_BYTES = 10_000
"""Of an answer."""
_SHORT_ANSWER_BYTES = 40
_ENLARGED = "enlarged"
"""The stage of the search that makes large cases where the families make no legal one."""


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
    """The greatest and the least number, and the longest input for each special answer."""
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
    commonest = sorted(by_answer.items(), key=lambda item: -len(item[1]))
    for answer, places in commonest[:_MOST_SPECIAL_ANSWERS]:
        if len(places) >= _LEAST_REPEATS:
            longest = max(places, key=lambda place: len(cases[place].input))
            aims.append(Aim(f"the longest input with the answer {as_text(answer)}", {longest}))
    return aims


def is_large_shape(candidate: Candidate) -> bool:
    return candidate.case.recipe is not None or candidate.family == _ENLARGED


def large_shapes(
    selection: Selection, candidates: Sequence[Candidate], families: Sequence[Generator], count: int
) -> list[Aim]:
    """The most valuable ones. One that repeats an earlier one's short answer comes last.

    Such an answer is mostly a "no", which a slow program may reach without doing its work.
    """
    descriptions = {family.name: family.description for family in families}
    descriptions[_ENLARGED] = "largest: a small legal case, repeated"
    repeats: Counter[bytes | None] = Counter()
    ranked = []
    for candidate in filter(is_large_shape, candidates):
        case, family = candidate
        text = f"{descriptions[family]} ({family})"
        if case.recipe and case.recipe.size:
            text += f", but of size {number(case.recipe.size)}"
        ranked.append((repeats[case.answer], Aim(text, {selection.number_of(candidate)})))
        if case.answer and len(case.answer) <= _SHORT_ANSWER_BYTES:
            repeats[case.answer] += 1
    ranked.sort(key=itemgetter(0))
    return [aim for _, aim in ranked[:count]]


def each_family(
    selection: Selection, candidates: Sequence[Candidate], families: Sequence[Generator]
) -> list[Aim]:
    """A case of each generator that makes more than one shape."""
    made = defaultdict(set)
    for candidate in candidates:
        made[candidate.family].add(selection.number_of(candidate))
    aims = []
    for family in families:
        if not family.large:
            text = f"from {family.name}: {family.description}".removesuffix(": ")
            aims.append(Aim(text, made[family.name], family.weight))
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


def _numbers_in(case: Case) -> list[float]:
    words = _NUMBER.findall((case.answer or b"")[:_READ_BYTES])
    return [float(word) if b"." in word else int(word) for word in words]
