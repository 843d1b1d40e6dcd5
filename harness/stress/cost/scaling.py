"""Measures a slow case's own pattern at smaller sizes, to show how the work grows."""

import math
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from harness.inputs.mutation.resize import resize, size_of
from harness.inputs.view import Structure
from harness.judging.cases.case import Case, Recipe
from harness.judging.cases.generating import origin_of
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.evaluation.work import UNCOUNTED
from harness.problem.model import Generator
from harness.results.stress import Growth
from harness.stress.cost.growth import (
    Point,
    Shape,
    admit_if_obeys_spec,
    exponent,
    family_shape,
    measure_sizes,
    predicted_work,
)

if TYPE_CHECKING:
    from harness.inputs.spec import Spec

_WORK_CAP = 6 * 10**7
"""The work at which a measuring run is stopped, as the report waits for it. It is about 60 ms."""
_SIZES = range(4, 60_001)
"""The sizes that may be measured."""
_LEAST_POINTS = 3
"""How many complete measurements a trend needs."""
_LEAST_FACTOR = 1.7
"""Growth by less than this for each doubling is not reported."""
_MOST_OVER_PREDICTION = 4
"""The work is not smooth if the last point has more than this many times its prediction."""


class Scaling(NamedTuple):
    """A case's pattern, measured at sizes that double toward its own while the runs stay quick."""

    case: Case
    spec: "Spec | None"
    family: Generator | None
    shape: Shape
    size: int
    points: list[Point]
    """The measurements, by rising size. The last may be capped, or have crashed."""

    @property
    def trend(self) -> tuple[Point, Point] | None:
        """Two points to extrapolate from. None if the work is no smooth function of the size."""
        complete = [point for point in self.points if not (point.work.capped or point.work.crashed)]
        if len(complete) < _LEAST_POINTS:
            return None

        small, large = complete[-_LEAST_POINTS], complete[-1]
        if UNCOUNTED in large.work.by_location:
            # Much of a short run's CPU time is the same at any size, and would flatten the trend.
            overhead = min(point.work.by_location.get(UNCOUNTED, 0) for point in complete)
            small = _without_overhead(complete[-2], overhead)
            large = _without_overhead(large, overhead)

        last = self.points[-1]
        expected = sum(predicted_work(small, large, last.size).values())
        is_smooth = (
            not last.work.crashed
            and min(last.work.total, _WORK_CAP) <= _MOST_OVER_PREDICTION * expected
        )
        if not is_smooth:
            return None
        return (small, large)

    @property
    def growth(self) -> Growth | None:
        """The growth per doubling, at the location that would do the most work at full size."""
        if not self.trend:
            return None
        small, large = self.trend
        work = predicted_work(small, large, self.size)
        power = exponent(small, large, max(work, key=work.__getitem__), math.inf)
        name, least, most = self._what_grew(small.size, large.size)
        # The power is of the shape's size. Convert it to one of the count that the report names.
        factor = 2 ** (power * math.log(large.size / small.size, most / least))
        if factor >= _LEAST_FACTOR:
            return Growth(round(factor, 2), name, least, most)
        return None

    def _what_grew(self, small: int, large: int) -> tuple[str, int, int]:
        """Returns the names of the counts that grew between two sizes, and the largest's values.

        For example ("n and q", 3125, 12500). Without a spec, it is just the input's size.
        """
        unnamed = "the input's size", small, large
        if not self.spec:
            return unnamed
        first = self.shape(small)
        if not first:
            return unnamed
        second = self.shape(large)
        if not second:
            return unnamed

        before, after = self.spec.measure(first), self.spec.measure(second)
        grown = {}
        for name in self.spec.size_names:
            if name in before and name in after:
                # Each measure is a (min, max) pair.
                old, new = int(before[name][1]), int(after[name][1])
                grew_by_half = old > 0 and 2 * new >= 3 * old
                if grew_by_half:
                    grown[name] = (old, new)
        if not grown:
            return unnamed
        return " and ".join(grown), *max(grown.values())

    def case_at(self, size: int) -> Case | None:
        """Returns the case at `size`, if it is valid. It has no answer, as a blow-up needs none."""
        input = self.shape(size)
        recipe = self.case.recipe
        origin = ""
        if self.family and recipe:
            origin = origin_of(self.family, recipe.seed, size)
        if input is None:
            return None
        return Case(input, None, origin, recipe=recipe)


def scaling_of(evaluator: Evaluator, case: Case) -> Scaling | None:
    """Measures the case at smaller sizes, made by its family or else by cutting its text.

    Returns None if it is too small to give enough sizes.
    """
    spec, stream = evaluator.jury.problem.spec, evaluator.stream
    if case.position is not None and not stream.fixed_case(case):
        generator, seed = stream.order(case.position)
        case = case._replace(recipe=Recipe(generator.name, seed))
    family = stream.family_of(case.recipe) if case.recipe else None
    shape: Shape
    if spec and family and family.sized and case.recipe:
        # No input has more items than bytes, and this one may have been made at a lower size.
        size = min(spec.largest_size, 2 * len(case.input))
        shape = family_shape(evaluator.jury, family, case.recipe.seed)
    else:
        from harness.inputs.text.structure import TextStructure  # The guesser is slow to import.

        structure = TextStructure(case.input)
        family = None
        size = size_of(structure)
        shape = partial(_cut_to_size, evaluator, structure)

    # In rising order: …, size / 8, size / 4, size / 2.
    halves = [size >> halvings for halvings in reversed(range(1, size.bit_length()))]
    halves = [half for half in halves if half in _SIZES]
    if len(halves) < _LEAST_POINTS:
        return None
    return Scaling(
        case, spec, family, shape, size, measure_sizes(evaluator, shape, halves, _WORK_CAP)
    )


def growth_of(evaluator: Evaluator, case: Case) -> Growth | None:
    scaling = scaling_of(evaluator, case)
    if not scaling:
        return None
    return scaling.growth


def _without_overhead(point: Point, overhead: int) -> Point:
    """Returns `point` with `overhead` taken off its uncounted work."""
    work = point.work
    uncounted = work.by_location.get(UNCOUNTED, overhead) - overhead
    return Point(point.size, work._replace(by_location={**work.by_location, UNCOUNTED: uncounted}))


def _cut_to_size(
    evaluator: Evaluator, structure: Structure[bytes | None], size: int
) -> bytes | None:
    input = resize(structure, size)
    if not input:
        return input
    return admit_if_obeys_spec(evaluator.jury, input)
