"""The stage that finds where the answer jumps as one number changes, and tries both sides of it.

A `<` for a `<=` shows on one value in millions, which no random case of large numbers hits.
"""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from harness.judging.case import Case, Outcome
from harness.judging.evaluator import Evaluator
from harness.judging.reach import Reach
from harness.rng import Rng
from harness.stress.batches import Batch, batches
from harness.stress.search import Search
from harness.stress.starts import generated_starts, given_starts

if TYPE_CHECKING:
    from harness.inputs.spec import OneNumber

FAMILY = "thresholds"

_ORIGIN = "a value at which the answer jumps"
_DEFAULT_STARTS = 150
_DEFAULT_SECONDS = 3
_SHARE_OF_TIME = 1 / 10
_SHARE_OF_CASES = 1 / 20
_SHARE_OF_GIVEN = 1 / 2
_NUMBERS_PER_START = 4
_MOST_CASES_PER_START = 2 * _NUMBERS_PER_START
_TRIES_PER_START = 50
_VALID_PER_START = 3
_LONGEST_BYTES = 400
_MOST_HALVINGS = 70
_SECONDS_PER_START = 1


@dataclass(frozen=True)
class _Tried(Batch):
    reach: Reach
    failure: Outcome | None


def most_threshold_cases(search: Search) -> int:
    """How many of `--cases` are left to this stage."""
    return _starts(search) * _MOST_CASES_PER_START


def threshold_cases(search: Search) -> Iterator[Outcome]:
    stats, seconds = search.stats, search.seconds_for(_DEFAULT_SECONDS, _SHARE_OF_TIME)
    if not (seconds and (starts := _starts(search))):
        return
    search.progress(0, None, "finding where the answer jumps")
    deadline = time.monotonic() + seconds
    work = partial(_try_starts, deadline=deadline)
    for tried in batches(search.workers, work, range(starts), deadline):
        stats.reach.add(tried.reach)
        stats.others[FAMILY] += tried.reach.compared + tried.reach.unanswered
        if tried.failure:
            search.workers.hold()
            yield tried.failure


def _starts(search: Search) -> int:
    problem, budget = search.problem, search.budget
    has_answers = search.stream.generators and problem.references and not problem.interactor
    if not (has_answers and problem.spec and problem.spec.has_wide_integers):
        return 0
    if budget.cases is not None:
        return int(_SHARE_OF_CASES * budget.cases) // _MOST_CASES_PER_START
    return budget.count(_DEFAULT_STARTS)


def _try_starts(evaluator: Evaluator, numbers: range, deadline: float) -> _Tried:
    began, reach = time.monotonic(), Reach()
    given = given_starts(evaluator, _LONGEST_BYTES)
    for number in numbers:
        for case in _cases_from(evaluator, number, given, deadline):
            (outcome,) = evaluator.evaluate([case])
            reach.add(Reach.of([outcome.case]))
            if outcome.failed:
                return _Tried(range(numbers.start, number + 1), 0, 0, reach, outcome)
    return _Tried(numbers, time.monotonic() - began, 0, reach, None)


def _cases_from(
    evaluator: Evaluator, number: int, given: Sequence[bytes], deadline: float
) -> Iterator[Case]:
    spec, rng = evaluator.jury.problem.spec, Rng(evaluator.stream.first_seed + number)
    assert spec is not None
    deadline = min(deadline, time.monotonic() + _SECONDS_PER_START)
    if time.monotonic() < deadline and (start := _start(evaluator, number, given, rng)):
        for _ in range(_NUMBERS_PER_START):
            if time.monotonic() < deadline and (one := spec.one_number(start.input, rng)):
                yield from _both_sides(evaluator, start, one, rng, deadline)


def _start(evaluator: Evaluator, number: int, given: Sequence[bytes], rng: Rng) -> Case | None:
    """A given case or a mutant of one, or else the longest of a few short generated ones."""
    jury = evaluator.jury
    if given and jury.problem.spec and rng.chance(_SHARE_OF_GIVEN):
        mutant = jury.problem.spec.mutate(original := rng.choice(given), rng)
        inputs = [
            mutant if len(mutant) <= _LONGEST_BYTES and jury.seems_valid(mutant) else original
        ]
    else:
        tries = range(number * _TRIES_PER_START, (number + 1) * _TRIES_PER_START)
        valid = filter(None, generated_starts(evaluator, tries, _LONGEST_BYTES))
        inputs = [*islice(valid, _VALID_PER_START)]
    case = evaluator.case_for(max(inputs, key=len), _ORIGIN, patient=False) if inputs else None
    return case if case and case.answer is not None else None


def _both_sides(
    evaluator: Evaluator, start: Case, number: "OneNumber", rng: Rng, deadline: float
) -> list[Case]:
    """Bisects toward the larger change of the answer. To turn invalid is the largest change."""

    def case_at(value: int) -> Case | None:
        input = number.input_with(value)
        return None if input is None else evaluator.case_for(input, _ORIGIN, patient=False)

    near, far = number.value, number.other
    at_near: Case | None = start
    at_far = case_at(far)
    for _ in range(_MOST_HALVINGS):
        is_unanswered = any(case and case.answer is None for case in (at_near, at_far))
        if is_unanswered or not _change(at_near, at_far) or time.monotonic() > deadline:
            break
        if abs(far - near) == 1:
            return [case for case in (at_near, at_far) if case]
        at_middle = case_at(middle := (near + far) // 2)
        before, after = _change(at_near, at_middle), _change(at_middle, at_far)
        if before > after or (before == after and rng.chance(0.5)):
            far, at_far = middle, at_middle
        else:
            near, at_near = middle, at_middle
    return []


def _change(first: Case | None, second: Case | None) -> float:
    """How far apart two answers are: endlessly, unless they differ only in numbers."""
    if not (first and second):
        return math.inf if first or second else 0
    ones, others = (first.answer or b"").split(), (second.answer or b"").split()
    try:
        return sum(_distance(a, b) for a, b in zip(ones, others, strict=True) if a != b)
    except (ValueError, OverflowError):
        return math.inf


def _distance(first: bytes, second: bytes) -> float:
    try:
        return abs(int(first) - int(second))  # A float would lose a step between huge integers.
    except ValueError:
        distance = abs(float(first) - float(second))
        return math.inf if math.isnan(distance) else distance
