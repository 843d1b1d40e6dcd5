"""Makes a large family's case at full size, and the largest one that a reference can answer.

Running a brute force until it times out on each family would use up the search's time. So each
reference is timed on the same shape at growing sizes, and a power law, `time = size ** k`, is
fitted to the timings. It gets a larger case only if that predicts that it will finish.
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

_REFUSED_SIZE_DIVISOR = 8
"""If a case is not legal, its size is divided by this for the next try."""
_FIRST_SIZE = 6
"""The size at which a reference is first timed: few enough items for a brute force."""
_MAX_GROWTH = 4
"""The greatest factor from one timed size to the next, which keeps each extrapolation short."""
_MIN_GROWTH = 1.5
"""Timing stops when the budget allows less growth than this."""
_NOISE_SECONDS = 0.0005
"""A smaller difference between two timings is ignored."""
_STEADY_SECONDS = 0.015
"""A shorter run says too little of how the time grows, which is then taken to be quadratic."""
_ASSUMED_EXPONENT = 2
_TIME_MARGIN = 2
"""A reference gets this multiple of its expected time, which is only an extrapolation."""
_SPARE_SECONDS = 1
"""Added to that allowance at full size."""


class Effort(NamedTuple):
    """Time budgets for a reference. It is not run on a case that is expected to take longer."""

    full_seconds: float
    """The budget for the full-size case."""
    middle_seconds: float
    """The budget for a smaller case, which stands in if the full size is too slow."""


class _Timing(NamedTuple):
    size: int
    seconds: float


class _Reach(NamedTuple):
    """The result of timing one reference on one family at growing sizes."""

    largest_answered: Case | None
    """The largest case below the full size that it answered."""
    seconds_at_full_size: float | None
    """The extrapolated time. None if the family has no smaller legal case to time."""


def family_case(
    jury: Jury, family: Generator, seed: int, size: int | None, deadline: float
) -> Case | None:
    """Generates a case at about `size`, or at full size for None, without an answer.

    Returns None if it is not legal. Raises OutOfTime at the monotonic `deadline`.
    """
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
    """Returns a family's largest legal case, after a smaller one if only that has an answer.

    A `reusable` case is kept on disk.
    """
    # Memoised, as several references may be timed on the same sizes.
    case_of_size = cache(partial(family_case, jury, family, seed, deadline=deadline))
    disk_cache = cached_case = None
    if reusable:
        disk_cache = LargeCaseCache(jury.built, family, seed)
        cached_case = disk_cache.load()
    largest = cached_case or largest_legal_case(jury, family, seed, deadline)
    if largest is None:
        return []

    middle = None
    if largest.answer is None:
        try:
            largest, middle = _answer_or_scale_down(jury, largest, case_of_size, effort)
        except Refusal:  # A reference may take longer to refuse a case than `family_case` waits.
            return []

    if disk_cache and largest != cached_case:
        disk_cache.store(largest)
    if middle:
        return [middle, largest]
    return [largest]


def largest_legal_case(
    jury: Jury, family: Generator, seed: int, deadline: float, step: int = _REFUSED_SIZE_DIVISOR
) -> Case | None:
    """Returns the full-size case or, dividing the size by `step`, the first one that is legal.

    A smaller case is likelier to keep a promise that the spec does not know of.
    """
    assert jury.problem.spec is not None
    case = family_case(jury, family, seed, None, deadline)
    size = jury.problem.spec.largest_size
    while case is None:
        size //= step
        if size <= 1:
            break
        case = family_case(jury, family, seed, size, deadline)
    return case


def _answer_or_scale_down(
    jury: Jury, largest: Case, case_of_size: Callable[[int], Case | None], effort: Effort
) -> tuple[Case, Case | None]:
    """Returns (`largest` with its answer, None), or else (`largest`, a smaller answered case)."""
    references = jury.references
    if jury.problem.has_accepted_references and references.paced:
        # A package's accepted solution is no brute force, so it needs no timing first.
        answer = references.paced[0].timed(largest.input, patience_seconds(jury.problem))
        return largest._replace(answer=answer.output if answer else None), None

    outputs = []
    smaller_cases = []
    for solver in references.paced:
        reach = _measure_reach(solver, case_of_size, _size_of(jury, largest), effort)
        if reach.largest_answered:
            smaller_cases.append(reach.largest_answered)
        answer = None
        if reach.seconds_at_full_size is None:
            answer = solver.try_large_values(Question.of(largest.input, largest.extent))
        elif reach.seconds_at_full_size <= effort.full_seconds:
            allowed_seconds = _SPARE_SECONDS + _TIME_MARGIN * reach.seconds_at_full_size
            answer = solver.timed(
                largest.input, min(allowed_seconds, patience_seconds(jury.problem))
            )
        outputs.append(answer.output if answer else None)

    largest = largest._replace(answer=references.common_answer(largest.input, outputs))
    if largest.answer is not None:
        return largest, None
    return largest, max(smaller_cases, key=lambda case: len(case.input), default=None)


def _size_of(jury: Jury, case: Case) -> int:
    assert jury.problem.spec and case.recipe
    return case.recipe.size or jury.problem.spec.largest_size


def _measure_reach(
    solver: PacedSolver,
    case_of_size: Callable[[int], Case | None],
    full_size: int,
    effort: Effort,
) -> _Reach:
    """Times a reference at growing sizes, until the full size is in reach or it gets too slow."""
    timings: list[_Timing] = []
    largest_answered = None
    size = max(1, min(_FIRST_SIZE, full_size // _MAX_GROWTH))
    while size < full_size:
        case = case_of_size(size)
        if case is None:
            size *= _MAX_GROWTH
            continue

        if timings:
            # The first timing, on the smallest case, stands for the start-up time.
            answer = solver.timed(
                case.input, _TIME_MARGIN * (timings[0].seconds + effort.middle_seconds)
            )
        else:
            answer = solver.try_large_values(Question.of(case.input, case.extent))
        if answer is None:
            return _Reach(largest_answered, math.inf)
        largest_answered = case._replace(answer=answer.output)
        timings.append(_Timing(size, answer.seconds))

        is_in_reach = _TIME_MARGIN * _expected_seconds(timings, full_size) <= effort.full_seconds
        if is_in_reach and len(timings) > 1:  # One timing cannot tell work from start-up.
            break
        growth = _affordable_growth(timings, effort.middle_seconds)
        if growth < _MIN_GROWTH:
            break
        size = math.ceil(size * growth)

    if not timings:
        return _Reach(None, None)
    return _Reach(largest_answered, _expected_seconds(timings, full_size))


def _exponent(timings: list[_Timing]) -> float:
    """Estimates k in `time = size ** k`, as the steepest log-log slope to the last timing.

    The steepest is the cautious choice: it predicts the longest time for a larger case.
    """
    # Start-up is the same at any size, and would flatten the trend.
    start_up = min(timing.seconds for timing in timings)
    last = timings[-1]
    earlier = [timing for timing in timings[:-1] if timing.seconds - start_up >= _NOISE_SECONDS]
    if last.seconds - start_up < _STEADY_SECONDS or not earlier:
        return _ASSUMED_EXPONENT
    slopes = [
        math.log((last.seconds - start_up) / (timing.seconds - start_up), last.size / timing.size)
        for timing in earlier
    ]
    return max(1, *slopes)


def _expected_seconds(timings: list[_Timing], size: int) -> float:
    """Extrapolates the last timing to `size`."""
    start_up = min(timing.seconds for timing in timings)
    last = timings[-1]
    # The work counts as at least the noise. Otherwise a flat trend would predict none at any size.
    work_seconds = max(last.seconds - start_up, min(last.seconds, _NOISE_SECONDS))
    return start_up + work_seconds * math.pow(size / last.size, _exponent(timings))


def _affordable_growth(timings: list[_Timing], seconds: float) -> float:
    """Returns the factor by which the size can grow and still take about `seconds` of work."""
    work_seconds = timings[-1].seconds - min(timing.seconds for timing in timings)
    if work_seconds <= 0:
        return _MAX_GROWTH
    exponent = max(_exponent(timings), _ASSUMED_EXPONENT)
    return min(_MAX_GROWTH, math.pow(seconds / work_seconds, 1 / exponent))
