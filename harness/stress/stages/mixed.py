"""The stage that explores combinations of large shapes, at small sizes, for the costliest."""

from collections.abc import Iterator, Sequence

from harness.budget import ENDLESS
from harness.judging.case import Outcome, Recipe
from harness.judging.evaluator import Evaluator
from harness.judging.stream import SEEDS
from harness.problem.model import Generator
from harness.stress.clock import Allowance
from harness.stress.cost.growth import SMALL_WORK
from harness.stress.cost.trend import STEPS, Trend
from harness.stress.exploring.feedback import CountedWork
from harness.stress.exploring.loop import Exploration, Patience
from harness.stress.exploring.specimens import Reshape, Specimen
from harness.stress.search import Search
from harness.stress.stages import largest, ranking

_SIZES = (24, 150, 1000)
_FIRST_SEEDS = 8
_MOST_STARTS = 8
_FINALISTS = 4
_RUNS_PER_ROUND = 2


def applies(search: Search) -> bool:
    return _family(search) is not None and ranking.applies(search)


def run(search: Search, allowance: Allowance) -> Iterator[Outcome]:
    """The seeds that do best at one size are the starts at the next. The last are run in full."""
    family, spec = _family(search), search.problem.spec
    assert family and spec
    sizes = sorted({min(size, spec.largest_size) for size in _SIZES})
    seeds = [(search.stream.first_seed + step) % SEEDS for step in range(_FIRST_SEEDS)]
    patience = Patience(allowance.cases / len(_SIZES), search.clock.patience_seconds / len(_SIZES))
    for done, size in enumerate(sizes):
        # The finalists get as much of the time as each size.
        share = Allowance(allowance.first(1 / (len(sizes) + 1 - done)).deadline, ENDLESS)
        reshape = Reshape(family.name, size)
        exploration = Exploration(search, reshape, CountedWork(SMALL_WORK, _RUNS_PER_ROUND))
        starts = search.workers.submit(_valid_starts, reshape, seeds[:_MOST_STARTS])()
        yield from exploration.start_from(starts, share)
        yield from exploration.explore(share, patience)
        recipes = (each.case.recipe for each in exploration.archive.items)
        seeds = [*dict.fromkeys([*(recipe.seed for recipe in recipes if recipe), *seeds])]
        if exploration.archive.record >= SMALL_WORK:
            break  # Larger sizes would tell no more of them apart.
    finalists = [Recipe(family.name, seed) for seed in seeds[:_FINALISTS]]
    trends = ranking.measured(search, [*map(Trend, finalists)], STEPS, search.clock.deadline)
    yield from ranking.run_steep(search, ranking.steepest_first(trends))
    yield from largest.run_recipes(search, finalists, allowance)


def _family(search: Search) -> Generator | None:
    return next((family for family in search.stream.large if family.neighbour), None)


def _valid_starts(evaluator: Evaluator, reshape: Reshape, seeds: Sequence[int]) -> list[Specimen]:
    specimens = [reshape.specimen(evaluator, seed) for seed in seeds]
    return [each for each in specimens if evaluator.jury.seems_valid(each.case.input)]
