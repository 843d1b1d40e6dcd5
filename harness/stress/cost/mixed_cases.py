"""The stage that searches among combinations of shapes."""

import time
from collections import deque
from collections.abc import Iterator
from itertools import chain
from operator import itemgetter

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
_COSTLY_SHARE = 1 / 10
_BRIEF = 1 / 3
"""Of the stage's time: what a program gets if nothing has looked promising."""
_FINALISTS = 4
_FRESH = 0.3


def mixed_cases(search: Search) -> Iterator[Outcome]:
    """Each worker searches on its own, and the best of each are run at full size."""
    workers = search.workers
    family = next((family for family in search.stream.large if family.neighbour), None)
    seconds = search.seconds_for(_DEFAULT_SECONDS, _SHARE_OF_TIME)
    if not (family and seconds and search.budget.cases is None and search.measures_work):
        return
    search.progress(0, None, "combining shapes")
    seconds, finalists = (seconds, _FINALISTS) if _is_promising(search) else (seconds * _BRIEF, 1)
    tasks = [workers.submit(_costliest_cases, family.name, n, seconds) for n in range(workers.size)]
    in_turn = sorted(
        (each for task in tasks for each in enumerate(task()[:finalists])), key=itemgetter(0)
    )
    yield from run_large(search, deque(case for _, case in in_turn))


def _is_promising(search: Search) -> bool:
    """A single shape came within reach of a limit, or few of them were valid."""
    costliest = search.costliest
    is_costly = costliest and share_of_limits(costliest.run, search.limits) >= _COSTLY_SHARE
    return bool(is_costly) or 2 * search.large_refused > search.large_tried


def _costliest_cases(
    evaluator: Evaluator, name: str, worker: int, seconds: float
) -> list[LargeCase]:
    """The seeds that did best at one size are the starts at the next. A crash ends the search."""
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
                if work.crashed:
                    return [LargeCase(name, seed, size), *(LargeCase(name, each) for each in best)]
                archive.add(seed, work)
                capped += [seed] if work.capped else []
        best = [*dict.fromkeys(chain(capped, archive.items, best))]
        if capped:  # Larger sizes would tell no more of them apart.
            break
    return [LargeCase(name, seed) for seed in best]
