"""The stage that follows up a shape that is projected to time out, but has not done so.

The program is then likely to be too slow on a similar case: on another seed, or among the mixed
shapes. That is worth more time than a search usually has.
"""

import time
from collections.abc import Iterator

from harness.judging.cases.case import Outcome, Recipe
from harness.stress.clock import Allowance
from harness.stress.cost.trend import STEPS, Trend
from harness.stress.search import Search
from harness.stress.stages import mixed, ranking

_SECONDS = 12
"""How much time the stage asks the clock for."""
_SHARE_OF_A_SET_TIME = 1 / 2
"""The share of the remaining time that it takes, if the user has set the budget."""
_CLIMBING_SHARE = 1 / 3
"""The share of the stage's time for searching the mixed shapes further."""
_PATIENCE_FACTOR = 4
"""How many times the usual patience that search gets."""
_MEASURING_SHARE = 1 / 2
"""The share of the rest for measuring shapes. What is left goes to the full-size runs."""
_FAMILIES = 4
"""How many of the steepest families are measured again, each on `_SEEDS` further seeds."""
_SEEDS = 4
_MIXED_RECIPES = 12
"""How many of the best mixed recipes are measured beside them."""
_RUNS = 16
"""The most full-size runs, which go to the steepest of all those."""


def applies(search: Search) -> bool:
    return search.stats.large.has_lead


def run(search: Search, allowance: Allowance) -> Iterator[Outcome]:
    clock = search.clock
    clock.follow(ranking.LEAD, _SECONDS)
    share = 1 if search.budget.is_default else _SHARE_OF_A_SET_TIME
    allowance = Allowance(time.monotonic() + share * clock.seconds_left, allowance.cases)
    yield from mixed.climb(
        search, allowance.first(_CLIMBING_SHARE), _PATIENCE_FACTOR * clock.patience_seconds
    )

    seeds = search.stream.further_seeds(_SEEDS)
    steepest = [trend.recipe.family for trend in search.stats.large.trends if trend.is_projected]
    recipes = mixed.best_recipes(search, _MIXED_RECIPES)
    recipes += [Recipe(family, seed) for family in steepest[:_FAMILIES] for seed in seeds]
    unmeasured = [Trend(recipe) for recipe in recipes]
    trends = ranking.measure_trends(
        search, unmeasured, STEPS, allowance.first(_MEASURING_SHARE).deadline
    )

    for trend in ranking.steepest_first(trends)[:_RUNS]:
        if not allowance.has_time_for():
            return
        search.tell()
        outcome = ranking.run_trend(search, trend)
        if outcome and outcome.failed:
            yield outcome
