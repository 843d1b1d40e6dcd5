"""Measures how a submission's work grows with the size of an input, and extrapolates it.

The work at each location in the program is fitted to its own power law, through two sizes. A loop
that does 100 steps at size 10 and 1,600 at size 40 has the exponent 2, and is predicted to do a
million at size 1,000.
"""

import math
import time
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from harness.errors import ProblemFault
from harness.hooks import InvalidInput
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.evaluation.work import NANOSECONDS, UNCOUNTED, Work
from harness.judging.jury.jury import Jury
from harness.problem.model import Generator

T = TypeVar("T")

Shape = Callable[[int], bytes | None]
"""Takes a size, and returns an input of about that size, or None if there is no valid one."""

SMALL_WORK = 3 * 10**7
"""The cap on the work of a run that is only to show how a shape grows. It is about 30 ms."""

ROUND_SIZES = [first * 10**power for power in range(2, 6) for first in (1, 2, 3, 5)] + [10**6]
"""The sizes that are tried as a problem's bound: 100, 200, 300, 500, 1,000, … 10^6.

A validator does not state its bounds, so the largest of these that it accepts stands in.
"""
_SIZE_STEP = 4
"""The ratio of the two sizes at which `costliest_size` measures a shape."""
_REMEASURED_CAPS = 3
"""A timed run is measured twice, unless it took this many times its cap."""
_FASTER_THAN_LINEAR = 10
"""How many times the linear estimate counts as superlinear. A logarithmic factor stays below it."""
_STEEPEST_EXPONENT = 3
"""The greatest exponent that a prediction uses."""
_NEW_UNCOUNTED_EXPONENT = 2
"""The exponent assumed for CPU time that no count explains, if the smaller size showed none."""


class Point(NamedTuple):
    """The work at one size."""

    size: int
    work: Work


def family_shape(jury: Jury, family: Generator, seed: int) -> Shape:
    """Returns the `Shape` that a family makes on one seed."""

    def shape(size: int) -> bytes | None:
        if not family.sized:
            return None
        return jury.admit(family.sized(seed, size))

    return shape


def admit_if_obeys_spec(jury: Jury, input: bytes) -> bytes | None:
    """Returns `input`, completed, if it obeys the spec and `Jury.admit` finds it legal. Else None.

    `Jury.admit` takes the spec's rules for granted. This is for inputs that were edited as text or
    as a generator's choices, and so may break them.
    """
    try:
        obeys_spec = not isinstance(jury.measure([input])[0], InvalidInput)
        if not obeys_spec:
            return None
        return jury.admit(input)
    except ProblemFault:  # A validator need not cope with whatever is made up for it.
        return None


def measure_input(evaluator: Evaluator, input: bytes, cap: int) -> Work:
    """Returns the work on one input, stopped at `cap`."""
    (work,) = evaluator.work.measure([input], cap)
    if UNCOUNTED in work.by_location and work.total < _REMEASURED_CAPS * cap:
        # Noise only ever adds CPU time, so the lesser of two runs is nearer the truth.
        (second,) = evaluator.work.measure([input], cap)
        if second.total < work.total:
            work = second
    return work


def measure_sizes(
    evaluator: Evaluator, shape: Shape, sizes: Iterable[int], cap: int
) -> list[Point]:
    """Measures the sizes in turn, up to the first run that is capped or crashes.

    A size that gives no input, or the same one as before, is skipped.
    """
    points: list[Point] = []
    previous = None
    for size in sizes:
        input = shape(size)
        if input is None or input == previous:
            continue
        previous = input
        work = measure_input(evaluator, input, cap)
        points.append(Point(size, work))
        if work.capped or work.crashed:
            break
    return points


def predicted_work(small: Point, large: Point, size: int) -> dict[int, float]:
    """Returns the predicted work at `size`, for each location.

    Each grows by its own power, so that a quadratic loop shows while reading still dwarfs it.
    """
    scale = max(1, size / large.size)
    return {
        location: work * scale ** exponent(small, large, location)
        for location, work in large.work.by_location.items()
    }


def exponent(
    small: Point, large: Point, location: int, steepest: float = _STEEPEST_EXPONENT
) -> float:
    """Returns the power of the size by which the work at `location` grows."""
    before = small.work.by_location.get(location)
    after = large.work.by_location[location]
    if not before:
        if location == UNCOUNTED:
            return _NEW_UNCOUNTED_EXPONENT
        return 1

    # A count below one for each item may have grown by chance, so it is taken as linear at most.
    steepest_here = steepest if after >= large.size else 1
    return max(0, min(steepest_here, math.log(max(after, 1) / before, large.size / small.size)))


def costliest_size(evaluator: Evaluator, shape: Shape, size: int, deadline: float) -> bytes | None:
    """Returns the shape's input at the largest valid round size above `size`.

    Returns None if there is none, or if the work is about linear and within the time limit.
    """
    spec = evaluator.jury.problem.spec
    if spec:
        largest_size = spec.largest_size
    else:
        largest_size = ROUND_SIZES[-1]
    if size >= largest_size:
        return None

    points = measure_sizes(evaluator, shape, (size, _SIZE_STEP * size), SMALL_WORK)
    is_step_refused = not points or (len(points) == 1 and not points[0].work.capped)
    if is_step_refused:
        largest_size = min(largest_size, _SIZE_STEP * size)
    sizes = [round_size for round_size in ROUND_SIZES if size < round_size <= largest_size]

    if len(points) == 2 and not points[1].work.capped:
        small, large = points
        linear = large.work.total * largest_size / large.size
        expected = sum(predicted_work(small, large, largest_size).values())
        if expected < min(linear * _FASTER_THAN_LINEAR, evaluator.limits.cpu_seconds * NANOSECONDS):
            return None
    return largest_valid(shape, sizes, deadline)


def largest_valid(
    shape: Callable[[int], T | None], sizes: list[int], deadline: float = math.inf
) -> T | None:
    """Returns what `shape` gives at the largest size that works, by binary search in `sizes`."""
    largest = None
    while sizes and time.monotonic() < deadline:
        middle = len(sizes) // 2
        if found := shape(sizes[middle]):
            largest = found
            sizes = sizes[middle + 1 :]
        else:
            sizes = sizes[:middle]
    return largest
