"""A slow case's own pattern at smaller sizes, which shows how the work grows."""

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
    exponent,
    family_shape,
    if_valid,
    measure_sizes,
    predicted_work,
)

if TYPE_CHECKING:
    from harness.inputs.spec import Spec

_WORK = 6 * 10**7
_SIZES = range(4, 60_001)
_POINTS = 3
_LEAST_FACTOR = 1.7
_UNFORESEEN = 4


class Scaling(NamedTuple):
    """A case's pattern at sizes that double toward its own, for as long as they ran quickly."""

    case: Case
    spec: "Spec | None"
    family: Generator | None
    shape: Shape
    size: int
    points: list[Point]
    """The last may be capped."""

    @property
    def trend(self) -> tuple[Point, Point] | None:
        """Two points to extrapolate from. None if the work is no smooth function of the size."""
        whole = [point for point in self.points if not (point.work.capped or point.work.crashed)]
        if len(whole) < _POINTS:
            return None
        small, large, last = whole[-_POINTS], whole[-1], self.points[-1]
        if UNCOUNTED in large.work.by_location:
            # Much of a short run's CPU time is the same at any size, and would flatten the trend.
            fixed = min(point.work.by_location.get(UNCOUNTED, 0) for point in whole)
            small, large = _less(whole[-2], fixed), _less(large, fixed)
        expected = sum(predicted_work(small, large, last.size).values())
        smooth = not last.work.crashed and min(last.work.total, _WORK) <= _UNFORESEEN * expected
        if not smooth:
            return None
        return (small, large)

    @property
    def growth(self) -> Growth | None:
        """That of the location that would do the most work at the case's own size."""
        if not self.trend:
            return None
        small, large = self.trend
        work = predicted_work(small, large, self.size)
        power = exponent(small, large, max(work, key=work.__getitem__), math.inf)
        name, least, most = self._what_grew(small.size, large.size)
        factor = 2 ** (power * math.log(large.size / small.size, most / least))
        if factor >= _LEAST_FACTOR:
            return Growth(round(factor, 2), name, least, most)
        return None

    def _what_grew(self, small: int, large: int) -> tuple[str, int, int]:
        """The names of the counts that differ between two sizes, and the largest's two values."""
        if self.spec and (first := self.shape(small)) and (second := self.shape(large)):
            before, after = self.spec.measure(first), self.spec.measure(second)
            names = [name for name in self.spec.size_names if name in before and name in after]
            spans = {name: (int(before[name][1]), int(after[name][1])) for name in names}
            if grown := {
                name: span for name, span in spans.items() if 2 * span[1] >= 3 * span[0] > 0
            }:
                return " and ".join(grown), *max(grown.values())
        return "the input's size", small, large

    def case_at(self, size: int) -> Case | None:
        """It has no answer, as a blow-up needs none."""
        input, recipe = self.shape(size), self.case.recipe
        origin = origin_of(self.family, recipe.seed, size) if self.family and recipe else ""
        if input is None:
            return None
        return Case(input, None, origin, recipe=recipe)


def scaling_of(evaluator: Evaluator, case: Case) -> Scaling | None:
    """By the family that made the case, or else by cutting its text. None if it has no size."""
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
        family, size = None, size_of(structure)
        shape = partial(_cut, evaluator, structure)
    halves = [size >> times for times in reversed(range(1, size.bit_length()))]
    halves = [each for each in halves if each in _SIZES]
    if len(halves) < _POINTS:
        return None
    return Scaling(case, spec, family, shape, size, measure_sizes(evaluator, shape, halves, _WORK))


def growth_of(evaluator: Evaluator, case: Case) -> Growth | None:
    scaling = scaling_of(evaluator, case)
    return scaling.growth if scaling else None


def _less(point: Point, fixed: int) -> Point:
    work = point.work
    uncounted = work.by_location.get(UNCOUNTED, fixed) - fixed
    return Point(point.size, work._replace(by_location={**work.by_location, UNCOUNTED: uncounted}))


def _cut(evaluator: Evaluator, structure: Structure[bytes | None], size: int) -> bytes | None:
    input = resize(structure, size)
    return input and if_valid(evaluator.jury, input)
