"""A large family's case at full size, with an answer at the largest size that can have one.

Nobody waits for a brute force to time out. Each reference is timed on the same shape at growing
sizes, and is asked about a larger one only if its time so far says that it will get through.
"""

import math
import time
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from harness.errors import OutOfTime, PartTooSlow, Refusal
from harness.judging.cases.case import Case, Recipe
from harness.judging.cases.generating import admitted_case, origin_of
from harness.judging.cases.large_cache import LargeCaseCache
from harness.judging.jury.jury import Jury
from harness.judging.jury.paced_reference import PacedSolver, Question
from harness.judging.jury.references import patience_seconds
from harness.judging.parts.hook_calls import guarded
from harness.problem.model import Generator
from harness.settings.limits import MOST_SECONDS

_REFUSED_STEP = 8
_FIRST_SIZE = 6
_MOST_STEP = 4
_LEAST_STEP = 1.5
_NOISE_SECONDS = 0.0005
_STEADY_SECONDS = 0.015
"""A shorter run says too little of how the time grows, which is then taken to be quadratic."""
_ASSUMED_EXPONENT = 2
_MARGIN = 2
"""How many times its expected time a reference gets."""
_SPARE_SECONDS = 1


class Effort(NamedTuple):
    """How long a reference may be expected to take, for it to be asked."""

    full_seconds: float
    middle_seconds: float
    """For the smaller case that stands in, if it is too slow for the full size."""


class _Timing(NamedTuple):
    size: int
    seconds: float


class _Reach(NamedTuple):
    """How far one reference gets with a shape."""

    answered: Case | None
    """The largest of the smaller sizes that it has answered."""
    seconds_at_full_size: float | None
    """What is expected. None if the shape has no smaller legal case to tell that from."""


def family_case(
    jury: Jury, family: Generator, seed: int, size: int | None, deadline: float
) -> Case | None:
    """At full size or about `size`, with no answer. None if it is not legal."""
    assert family.measured is not None
    seconds = min(deadline - time.monotonic(), MOST_SECONDS)
    if seconds <= 0:
        raise OutOfTime
    try:
        with guarded(f"the family {family.name}", None, seconds):
            input, extent = family.measured(seed, size)
    except PartTooSlow:
        raise OutOfTime from None
    recipe = Recipe(family.name, seed, size, family.changes)
    return admitted_case(
        jury, Case(input, None, origin_of(family, seed, size), None, extent, recipe)
    )


def large_cases(
    jury: Jury, family: Generator, seed: int, effort: Effort, deadline: float, reusable: bool
) -> list[Case]:
    """The largest legal case of a family and, if that has no answer, first a smaller one that has.

    A `reusable` case is kept on disk.
    """
    make = cache(partial(family_case, jury, family, seed, deadline=deadline))
    stored = LargeCaseCache(jury.built, family, seed) if reusable else None
    known = stored.load() if stored else None
    if (largest := known or largest_legal_case(jury, family, seed, deadline)) is None:
        return []
    middle = None
    if largest.answer is None:
        try:
            largest, middle = _answered(jury, largest, make, effort)
        except Refusal:  # A reference may take longer to refuse a case than `family_case` waits.
            return []
    if stored and largest != known:
        stored.store(largest)
    if middle:
        return [middle, largest]
    return [largest]


def largest_legal_case(
    jury: Jury, family: Generator, seed: int, deadline: float, step: int = _REFUSED_STEP
) -> Case | None:
    """A promise that the spec does not know of is more easily kept by a smaller case."""
    assert jury.problem.spec is not None
    case, size = family_case(jury, family, seed, None, deadline), jury.problem.spec.largest_size
    while case is None and (size := size // step) > 1:
        case = family_case(jury, family, seed, size, deadline)
    return case


def _answered(
    jury: Jury, largest: Case, make: Callable[[int], Case | None], effort: Effort
) -> tuple[Case, Case | None]:
    """`largest` with its answer, or else as it is and with a smaller case."""
    references = jury.references
    if jury.problem.has_accepted_references and references.paced:
        answer = references.paced[0].timed(largest.input, patience_seconds(jury.problem))
        return largest._replace(answer=answer.output if answer else None), None
    outputs, smaller = [], []
    for solver in references.paced:
        reach = _reach(solver, make, _size_of(jury, largest), effort)
        if reach.answered:
            smaller.append(reach.answered)
        answer = None
        if reach.seconds_at_full_size is None:
            answer = solver.try_values(Question.of(largest.input, largest.extent))
        elif reach.seconds_at_full_size <= effort.full_seconds:
            wait = _SPARE_SECONDS + _MARGIN * reach.seconds_at_full_size
            answer = solver.timed(largest.input, min(wait, patience_seconds(jury.problem)))
        outputs.append(answer.output if answer else None)
    largest = largest._replace(answer=references.common_answer(largest.input, outputs))
    if largest.answer is not None:
        return largest, None
    return largest, max(smaller, key=lambda case: len(case.input), default=None)


def _size_of(jury: Jury, case: Case) -> int:
    assert jury.problem.spec and case.recipe
    return case.recipe.size or jury.problem.spec.largest_size


def _reach(
    solver: PacedSolver,
    make: Callable[[int], Case | None],
    full_size: int,
    effort: Effort,
) -> _Reach:
    """Time a reference at growing sizes, until the full one is in reach or the next is too slow."""
    timings: list[_Timing] = []
    answered, size = None, max(1, min(_FIRST_SIZE, full_size // _MOST_STEP))
    while size < full_size:
        case = make(size)
        if case is None:
            size *= _MOST_STEP
            continue
        if timings:
            answer = solver.timed(
                case.input, _MARGIN * (timings[0].seconds + effort.middle_seconds)
            )
        else:
            answer = solver.try_values(Question.of(case.input, case.extent))
        if answer is None:
            return _Reach(answered, math.inf)
        answered = case._replace(answer=answer.output)
        timings.append(_Timing(size, answer.seconds))
        if _MARGIN * _expected_seconds(timings, full_size) <= effort.full_seconds and timings[1:]:
            break
        step = _affordable_step(timings, effort.middle_seconds)
        if step < _LEAST_STEP:
            break
        size = math.ceil(size * step)
    if not timings:
        return _Reach(None, None)
    return _Reach(answered, _expected_seconds(timings, full_size))


def _exponent(timings: list[_Timing]) -> float:
    """The power of the size by which the time grows. Of several readings, the steepest counts."""
    # Start-up is the same at any size, and would flatten the trend.
    start, last = min(timing.seconds for timing in timings), timings[-1]
    earlier = [each for each in timings[:-1] if each.seconds - start >= _NOISE_SECONDS]
    if last.seconds - start < _STEADY_SECONDS or not earlier:
        return _ASSUMED_EXPONENT
    readings = [
        math.log((last.seconds - start) / (each.seconds - start), last.size / each.size)
        for each in earlier
    ]
    return max(1, *readings)


def _expected_seconds(timings: list[_Timing], size: int) -> float:
    start, last = min(timing.seconds for timing in timings), timings[-1]
    own = max(last.seconds - start, min(last.seconds, _NOISE_SECONDS))
    return start + own * math.pow(size / last.size, _exponent(timings))


def _affordable_step(timings: list[_Timing], seconds: float) -> float:
    """How many times the last size can be answered in about `seconds` more than the first."""
    own = timings[-1].seconds - min(timing.seconds for timing in timings)
    if own <= 0:
        return _MOST_STEP
    exponent = max(_exponent(timings), _ASSUMED_EXPONENT)
    return min(_MOST_STEP, math.pow(seconds / own, 1 / exponent))
