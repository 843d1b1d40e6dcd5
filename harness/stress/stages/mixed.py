"""The stage that searches for the costliest combination of large shapes.

It mutates the recipes of the spec's mixing family at small sizes, and runs the best at full size.
"""

from collections.abc import Iterator

from harness.judging.cases.case import Case, Outcome, Recipe
from harness.problem.model import Generator
from harness.settings.budget import ENDLESS
from harness.stress.clock import Allowance
from harness.stress.cost.growth import SMALL_WORK
from harness.stress.cost.trend import STEPS, Trend
from harness.stress.exploring.archive import Scores
from harness.stress.exploring.feedback import CountedWork
from harness.stress.exploring.loop import Exploration, Patience
from harness.stress.exploring.specimens import BLANK, Reshape, Specimen
from harness.stress.search import Search
from harness.stress.stages import largest, ranking

_SIZES = (24, 150, 1000)
"""The small sizes at which recipes are compared."""
_CLIMBING_SHARE = 3 / 4
"""The share of the stage's time that goes to those comparisons."""
_MOST_STARTS = 8
"""How many of the best recipes so far are the starts at each size."""
_FINALISTS = 4
"""How many recipes are run at full size."""
_RUNS_PER_ROUND = 2


def applies(search: Search) -> bool:
    return _mixing_family(search) is not None and ranking.applies(search)


def run(search: Search, allowance: Allowance) -> Iterator[Outcome]:
    yield from climb(search, allowance.first(_CLIMBING_SHARE), search.clock.patience_seconds / 2)
    finalists = best_recipes(search, _FINALISTS)
    trends = ranking.measure_trends(search, [*map(Trend, finalists)], STEPS, allowance.deadline)
    yield from ranking.run_steep(search, ranking.steepest_first(trends))
    yield from largest.run_recipes(search, finalists, allowance)


def climb(search: Search, allowance: Allowance, patience_seconds: float) -> Iterator[Outcome]:
    """Explores at each small size in turn, and adds the best recipes to the statistics."""
    family = _mixing_family(search)
    spec = search.problem.spec
    if not (family and spec):
        return

    large = search.stats.large
    sizes = sorted({min(size, spec.largest_size) for size in _SIZES})
    # Here `allowance.cases` is the patience, in runs without progress, and caps nothing.
    patience = Patience(allowance.cases / len(sizes), patience_seconds)
    for sizes_done, size in enumerate(sizes):
        sizes_left = len(sizes) - sizes_done
        size_allowance = Allowance(allowance.first(1 / sizes_left).deadline, ENDLESS)
        feedback = CountedWork(SMALL_WORK, _RUNS_PER_ROUND)
        exploration = Exploration(search, Reshape(family.name, size), feedback)
        exploration.archive.add(BLANK, Scores(0, {}))
        # A start needs no input, as `Reshape` makes one from its recipe at this size.
        starts = [
            Specimen(Case(b"", None, recipe=recipe))
            for recipe in best_recipes(search, _MOST_STARTS)
        ]
        yield from exploration.explore(size_allowance, patience, starts)

        found = [
            specimen.case.recipe for specimen in exploration.archive.items if specimen.case.recipe
        ]
        large.mixed_recipes = found + large.mixed_recipes
        if exploration.archive.record >= SMALL_WORK:
            return  # Larger sizes would tell no more of them apart.


def best_recipes(search: Search, count: int) -> list[Recipe]:
    """Returns up to `count` of the costliest recipes so far, set to the full size."""
    recipes = (recipe._replace(size=None) for recipe in search.stats.large.mixed_recipes)
    return [*dict.fromkeys(recipes)][:count]


def _mixing_family(search: Search) -> Generator | None:
    for family in search.stream.large:
        if family.mutate:
            return family
    return None
