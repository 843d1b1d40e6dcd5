"""The stage that searches among combinations of shapes, where single shapes were not enough."""

import time
from collections import deque
from collections.abc import Iterator
from itertools import chain

from harness.judging.case import Outcome
from harness.judging.evaluator import Evaluator
from harness.judging.stream import SEEDS
from harness.rng import Rng
from harness.stress.cost.archive import Archive
from harness.stress.cost.growth import SMALL_WORK, family_named, family_shape
from harness.stress.cost.large_cases import run_large
from harness.stress.search import LargeCase, Search
from harness.stress.stats import share_of_limits

_SIZES = (24, 150, 1000)
_DEFAULT_SECONDS = 4.5
_SHARE_OF_TIME = 1 / 6
_REFUSED_SHARE = 1 / 2
_COSTLY_SHARE = 1 / 10
"""Of a limit. A program that stays below this on every single shape is not searched further."""
_FINALISTS = 4
_FRESH = 0.3


def mixed_cases(search: Search) -> Iterator[Outcome]:
    """For a program that came within reach of a limit, or where few large cases were valid."""
    budget, workers = search.budget, search.workers
    family = next((family for family in search.stream.large if family.neighbour), None)
    if not (family and budget.cases is None and search.measures_work and _is_worth_it(search)):
        return
    search.progress(0, None, "combining shapes")
    seconds = search.seconds_for(_DEFAULT_SECONDS, _SHARE_OF_TIME)
    tasks = [workers.submit(_costliest_seeds, family.name, n, seconds) for n in range(workers.size)]
    found = [*enumerate(task() for task in tasks)]
    in_turn = sorted(
        (rank, worker, seed) for worker, seeds in found for rank, seed in enumerate(seeds)
    )
    yield from run_large(search, deque(LargeCase(family.name, seed) for *_, seed in in_turn))


def _is_worth_it(search: Search) -> bool:
    costliest, ran = search.costliest, search.large_tried
    is_costly = costliest and share_of_limits(costliest.run, search.limits) >= _COSTLY_SHARE
    return bool(is_costly) or search.large_refused > _REFUSED_SHARE * ran


def _costliest_seeds(evaluator: Evaluator, name: str, worker: int, seconds: float) -> list[int]:
    """Those that did best at one size are the starts at the next."""
    family, spec = family_named(evaluator, name), evaluator.jury.problem.spec
    assert spec and family.neighbour
    rng, began = Rng(evaluator.stream.first_seed + worker), time.monotonic()
    sizes, best = sorted({min(size, spec.largest_size) for size in _SIZES}), list[int]()
    for done, size in enumerate(sizes, 1):
        archive, starts, capped = Archive[int](), deque(best), list[int]()
        while time.monotonic() < began + seconds * done / len(sizes) and len(capped) < _FINALISTS:
            if starts:
                seed = starts.popleft()
            elif archive.leaders and not rng.chance(_FRESH):
                seed = family.neighbour(archive.parents(1, rng)[0], rng)
            else:
                seed = rng.randint(0, SEEDS - 1)
            if input := family_shape(evaluator.jury, family, seed)(size):
                (work,) = evaluator.work.measure([input], SMALL_WORK)
                archive.add(seed, work)
                capped += [seed] if work.capped or work.crashed else []
        best = [*dict.fromkeys(chain(capped, archive.items, best))]
        if capped:  # Larger sizes would tell no more of them apart.
            break
    return best[:_FINALISTS]
