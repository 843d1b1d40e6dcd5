"""Measures one large family at growing sizes, and projects its work to the full size."""

from typing import NamedTuple

from harness.judging.cases.case import Recipe
from harness.judging.cases.large import family_case
from harness.judging.evaluation.evaluator import Evaluator
from harness.stress.cost.growth import Point, measure_input, predicted_work

STEPS = 4
"""How many sizes are measured. Where the full size is large, they are 100, 400, 1,600 and 6,400."""

_FIRST_SIZE = 100
_LEAST_SIZE = 2
"""The least first size. A shape that is capped before it can be projected restarts from here."""
_FACTOR = 4
"""The ratio between one size and the next."""
_LONGEST_BYTES = 250_000
"""Measuring stops before an input is expected to be longer than this."""
_SAMPLE_BYTES = 8192
"""The longest input that is kept as a trend's `sample`."""
_FULL_SAMPLE_BYTES = 24_000
"""The same, for an input of the full size."""


class Trend(NamedTuple):
    """What the measurements of one family on one seed have shown so far."""

    recipe: Recipe
    first_size: int = _FIRST_SIZE
    steps: int = 0
    last: Point | None = None
    last_bytes: int = 0
    expected_work: float = 0
    """The work that is expected at full size."""
    is_projected: bool = False
    """Whether `expected_work` follows from the work's growth. If not, it is only a lower bound."""
    is_refused: bool = False
    """Whether the validator refused the last size that was tried."""
    is_finished: bool = False
    sample: bytes = b""
    """The longest of its inputs that is short enough to be mutated."""

    @property
    def is_measured(self) -> bool:
        """Whether measuring has settled it: it is projected, or its cases are not legal."""
        return self.is_projected or self.is_refused

    @property
    def crashed(self) -> bool:
        return self.last is not None and self.last.work.crashed


def extended(evaluator: Evaluator, trend: Trend, steps: int, cap: int, deadline: float) -> Trend:
    """Returns `trend` with its first `steps` sizes measured. Each run is stopped at `cap`."""
    spec = evaluator.jury.problem.spec
    family = evaluator.stream.family_of(trend.recipe)
    assert spec is not None
    while trend.steps < steps and not trend.is_finished:
        size = _size_at(trend, spec.largest_size)
        is_full = size == spec.largest_size
        case = family_case(evaluator.jury, family, trend.recipe.seed, size, deadline)
        trend = trend._replace(steps=trend.steps + 1, is_refused=not case, is_finished=is_full)
        if not case:
            continue

        point = Point(size, measure_input(evaluator, case.input, cap))
        can_start_lower = _first_size(trend, spec.largest_size) > _LEAST_SIZE
        if point.work.capped and can_start_lower and not trend.is_projected:
            # A projection takes two whole counts, so how this grows must show at tiny sizes.
            trend = Trend(trend.recipe, first_size=_LEAST_SIZE, expected_work=point.work.total)
            steps = STEPS
        else:
            trend = _with_point(trend, point, case.input, spec.largest_size)
    return trend


def _first_size(trend: Trend, full_size: int) -> int:
    """Returns the first size, lowered so that all the steps fit below `full_size`."""
    largest_that_fits: int = full_size // _FACTOR ** (STEPS - 1)
    return max(_LEAST_SIZE, min(trend.first_size, largest_that_fits))


def _size_at(trend: Trend, full_size: int) -> int:
    """Returns the next size to measure. One that is over half of `full_size` becomes that."""
    size: int = _first_size(trend, full_size) * _FACTOR**trend.steps
    if 2 * size > full_size:
        return full_size
    return size


def _with_point(trend: Trend, point: Point, input: bytes, full_size: int) -> Trend:
    """Returns `trend` with one more measurement, and its projection updated."""
    work, previous = point.work, trend.last
    expected: float = work.total
    if previous is not None:
        expected = max(expected, sum(predicted_work(previous, point, full_size).values()))
    if work.capped:  # The count was cut short, so the earlier projection may be the better one.
        expected = max(expected, trend.expected_work)

    # The next length is estimated from the last two, as a grid's grows as the square of its size.
    next_bytes = len(input) ** 2 / (trend.last_bytes or len(input))

    sample = trend.sample
    most_sample_bytes = _FULL_SAMPLE_BYTES if point.size == full_size else _SAMPLE_BYTES
    if len(input) <= most_sample_bytes:
        sample = input

    return trend._replace(
        last=point,
        last_bytes=len(input),
        expected_work=expected,
        is_projected=previous is not None or (point.size == full_size and not work.capped),
        is_finished=trend.is_finished or work.capped or work.crashed or next_bytes > _LONGEST_BYTES,
        sample=sample,
    )
