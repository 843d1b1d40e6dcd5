"""How a submission's work grows with the size of one shape of input."""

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
"""Given a size, an input of about that size. None if there is no valid one."""

SMALL_WORK = 3 * 10**7
"""The cap on a run that only shows how a shape grows."""

ROUND_SIZES = [first * 10**power for power in range(2, 6) for first in (1, 2, 3, 5)] + [10**6]
_FASTER_THAN_LINEAR = 10
"""At the largest size. A logarithmic factor stays below this."""
_STEEPEST = 3
_UNSEEN_BEFORE = 2
"""The exponent for CPU time that no count explains, and that a smaller size did not show."""


class Point(NamedTuple):
    """The work at one size."""

    size: int
    work: Work


def family_shape(jury: Jury, family: Generator, seed: int) -> Shape:
    def shape(size: int) -> bytes | None:
        if not family.sized:
            return None
        return jury.admit(family.sized(seed, size))

    return shape


def if_valid(jury: Jury, input: bytes) -> bytes | None:
    """For an input that no spec has made, so that the spec must judge it too. It is completed."""
    try:
        obeys_spec = not isinstance(jury.measure([input])[0], InvalidInput)
        if not obeys_spec:
            return None
        return jury.admit(input)
    except ProblemFault:  # A validator need not cope with whatever is made up for it.
        return None


def measure_input(evaluator: Evaluator, input: bytes, cap: int) -> Work:
    (work,) = evaluator.work.measure([input], cap)
    if UNCOUNTED in work.by_location and work.total < 3 * cap:
        # Noise only ever adds CPU time, so the lesser of two runs is nearer the truth.
        work = min(work, *evaluator.work.measure([input], cap), key=lambda each: each.total)
    return work


def measure_sizes(
    evaluator: Evaluator, shape: Shape, sizes: Iterable[int], cap: int
) -> list[Point]:
    """Up to the first size that is capped. One that gives no new input is left out."""
    points: list[Point] = []
    previous = None
    for size in sizes:
        if (input := shape(size)) is None or input == previous:
            continue
        work = measure_input(evaluator, previous := input, cap)
        points.append(Point(size, work))
        if work.capped or work.crashed:
            break
    return points


def predicted_work(small: Point, large: Point, size: int) -> dict[int, float]:
    """The work at each location at `size`.

    Each grows by its own power, so that a quadratic loop shows while reading still dwarfs it.
    """
    scale = max(1, size / large.size)
    return {
        location: work * scale ** exponent(small, large, location)
        for location, work in large.work.by_location.items()
    }


def exponent(small: Point, large: Point, location: int, steepest: float = _STEEPEST) -> float:
    """The power of the size by which the work at `location` grows."""
    before, after = small.work.by_location.get(location), large.work.by_location[location]
    if not before:
        return _UNSEEN_BEFORE if location == UNCOUNTED else 1
    # What happens less than once for each item may just be chance.
    most = steepest if after >= large.size else 1
    return max(0, min(most, math.log(max(after, 1) / before, large.size / small.size)))


def costliest_size(evaluator: Evaluator, shape: Shape, size: int, deadline: float) -> bytes | None:
    """The shape at the largest valid round size, unless its work is slight and about linear."""
    spec = evaluator.jury.problem.spec
    if spec:
        most = spec.largest_size
    else:
        most = ROUND_SIZES[-1]
    if size >= most:
        return None
    points = measure_sizes(evaluator, shape, (size, 4 * size), SMALL_WORK)
    if not points or (len(points) == 1 and not points[0].work.capped):
        most = min(most, 4 * size)  # That size is refused already.
    sizes = [each for each in ROUND_SIZES if size < each <= most]
    if len(points) == 2 and not points[1].work.capped:
        small, large = points
        linear = large.work.total * most / large.size
        expected = sum(predicted_work(small, large, most).values())
        if expected < min(linear * _FASTER_THAN_LINEAR, evaluator.limits.cpu_seconds * NANOSECONDS):
            return None
    return largest_valid(shape, sizes, deadline)


def largest_valid(
    shape: Callable[[int], T | None], sizes: list[int], deadline: float = math.inf
) -> T | None:
    """By a binary search among rising sizes."""
    largest = None
    while sizes and time.monotonic() < deadline:
        middle = len(sizes) // 2
        if input := shape(sizes[middle]):
            largest, sizes = input, sizes[middle + 1 :]
        else:
            sizes = sizes[:middle]
    return largest
