"""Comparing how a submission's work grows on each large family, at small sizes."""

import math
import time
from collections.abc import Sequence

from harness.judging.evaluator import Evaluator
from harness.judging.stream import SEEDS
from harness.stress.cost.growth import (
    SMALL_WORK,
    family_named,
    family_shape,
    measure_sizes,
    predicted_work,
)
from harness.stress.search import LargeCase, Search

_ROUNDS = ((100, 400), (400, 1600), (1600, 6400))
"""The sizes that are compared. After each round, only the steepest shapes go on."""
_GOING_ON = 1 / 2
_SEEDS = 2
_SHAPES_PER_TASK = 4
_BACKSTOP_SECONDS = 9
_SHARE_OF_TIME = 1 / 5


def ranked(search: Search) -> list[LargeCase]:
    """Each family on its steepest seed, the one that should do the most work at full size first."""
    workers, budget, first = search.workers, search.budget, search.stream.first_seed
    seeds = [(first + step) % SEEDS for step in range(_SEEDS)]
    contending = [LargeCase(family.name, seed) for seed in seeds for family in search.stream.large]
    sees_all = workers.submit(prepare_counting)()
    seconds = _SHARE_OF_TIME * budget.seconds if budget.seconds else _BACKSTOP_SECONDS
    began, dropped = time.monotonic(), list[LargeCase]()
    for done, sizes in enumerate(_ROUNDS, 1):
        deadline = began + seconds * done / len(_ROUNDS)
        starts = range(0, len(contending), _SHAPES_PER_TASK)
        shares = (contending[start : start + _SHAPES_PER_TASK] for start in starts)
        tasks = [workers.submit(_estimated, share, sizes, deadline) for share in shares]
        shapes = _one_for_each_family([shape for task in tasks for shape in task()])
        going_on = math.ceil(_GOING_ON * len(shapes)) if sees_all else len(shapes)
        contending, dropped = shapes[:going_on], shapes[going_on:] + dropped
    return _steepest_first(contending + dropped)


def prepare_counting(evaluator: Evaluator) -> bool:
    """Build what measures work. True if small sizes are enough to rule a shape out."""
    return evaluator.work.sees_all


def _one_for_each_family(shapes: list[LargeCase]) -> list[LargeCase]:
    steepest: dict[str, LargeCase] = {}
    for shape in _steepest_first(shapes):
        steepest.setdefault(shape.family, shape)
    return list(steepest.values())


def _steepest_first(shapes: list[LargeCase]) -> list[LargeCase]:
    return sorted(shapes, key=lambda shape: -shape.expected_work)


def _estimated(
    evaluator: Evaluator, shapes: Sequence[LargeCase], sizes: Sequence[int], deadline: float
) -> list[LargeCase]:
    """Past the deadline, a shape keeps the estimate that it has."""
    return [
        shape
        if time.monotonic() > deadline or shape.expected_work == math.inf
        else shape._replace(expected_work=_expected_work(evaluator, shape, sizes))
        for shape in shapes
    ]


def _expected_work(evaluator: Evaluator, large: LargeCase, sizes: Sequence[int]) -> float:
    spec, family = evaluator.jury.problem.spec, family_named(evaluator, large.family)
    full = spec.largest_size if spec else 0
    shape = family_shape(evaluator.jury, family, large.seed)
    if full <= sizes[-1]:
        sizes = (max(1, full // 4), max(2, full))
    points = measure_sizes(evaluator, shape, sizes, SMALL_WORK)
    if not points:
        return 0
    last = points[-1]
    if last.work.crashed or (last.work.capped and len(points) == 1):
        return math.inf
    if len(points) == 1:
        return last.work.total
    return sum(predicted_work(points[0], last, full).values())
