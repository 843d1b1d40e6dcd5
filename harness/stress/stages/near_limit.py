"""The stage that runs more large cases when one has come near the time limit.

So slow a program gets through few large cases in the usual time. Another shape or seed may well
push it over the limit, or show that it cuts its search short to stay within it.
"""

from collections.abc import Iterator

from harness.judging.cases.case import Outcome, Recipe
from harness.stress.clock import Allowance
from harness.stress.search import Search
from harness.stress.stages import largest

LEAD = "a large case comes near the time limit"
SECONDS = 8
"""How much time this lead asks the clock for."""
_SEEDS = 3
"""How many further seeds each family that came near the limit gets."""


def applies(search: Search) -> bool:
    return search.budget.is_default and bool(search.stats.large.near_limit)


def run(search: Search, _: Allowance) -> Iterator[Outcome]:
    """Runs the families not yet tried, and then further seeds of those that came near the limit."""
    large = search.stats.large
    search.clock.follow(LEAD, SECONDS)
    untried = [recipe for recipe in largest.first_round(search) if recipe.family not in large.tried]
    allowance = Allowance(search.clock.deadline, cases=0)  # `run_recipes` ignores the count.
    yield from largest.run_recipes(search, untried, allowance.first(1 / 2))

    seeds = search.stream.further_seeds(_SEEDS)
    again = [Recipe(family, seed) for seed in seeds for family in sorted(large.near_limit)]
    yield from largest.run_recipes(search, again, allowance)
