"""The stage for a program that comes near the time limit on a large case.

Such a program gets through few large cases in the usual time. Another shape or seed may well push
it over the limit, or show that it cuts its search short to stay within it.
"""

from collections.abc import Iterator

from harness.judging.cases.case import Outcome, Recipe
from harness.stress.clock import Allowance
from harness.stress.search import Search
from harness.stress.stages import largest

LEAD = "a large case comes near the time limit"
SECONDS = 8
_SEEDS = 3


def applies(search: Search) -> bool:
    return search.budget.is_default and bool(search.stats.large.near_limit)


def run(search: Search, _: Allowance) -> Iterator[Outcome]:
    """The families that had no turn, and then further seeds of those that came near the limit."""
    large = search.stats.large
    search.clock.follow(LEAD, SECONDS)
    untried = [each for each in largest.first_round(search) if each.family not in large.tried]
    allowance = Allowance(search.clock.deadline, 0)
    yield from largest.run_recipes(search, untried, allowance.first(1 / 2))
    seeds = search.stream.further_seeds(_SEEDS)
    again = [Recipe(family, seed) for seed in seeds for family in sorted(large.near_limit)]
    yield from largest.run_recipes(search, again, allowance)
