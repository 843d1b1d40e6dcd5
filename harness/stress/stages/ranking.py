"""The stage that measures each large family at small sizes, and projects its work to the full one.

A spec has dozens of large families, and a slow program has time for few of them at full size. So
the costliest must be found cheaply, and be run first. The method is successive halving: after each
size, only the steeper half of the shapes goes on.
"""

import math
import time
from collections.abc import Iterator, Sequence

from harness.errors import OutOfTime
from harness.judging.cases.case import Case, Outcome, Recipe
from harness.judging.cases.large import family_case, largest_legal_case
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.evaluation.work import NANOSECONDS
from harness.results.verdict import Run, Verdict
from harness.stress.clock import Allowance
from harness.stress.cost.growth import SMALL_WORK
from harness.stress.cost.trend import STEPS, Trend, extended
from harness.stress.search import Search

_SLOW_TO_START_SECONDS = 0.03
"""If the median case takes longer, running the full size is quicker than measuring small ones."""
_FIRST_STEPS = 2
"""How many sizes every family is measured at. A projection needs two."""
_SHAPES_PER_TASK = 3
"""How many trends go to a worker at once."""
_SECOND_SEED_SHARE = 1 / 3
"""The share of the stage's remaining time for measuring each family on a second seed."""
_CLEARLY_STEEPER = 1.25
"""How many times the usual seed's work another seed must project, to replace it."""
_MOST_CRASHED = 3
"""How many of the shapes that crashed while being measured are run for a verdict."""
_MAKE_UP_SHARE = 1 / 2
"""If the steepest shape takes this share of the time limit, the other stages get that time back."""
_FAR_BELOW_SHARE = 1 / 20
"""A run under this share of the time limit shows the projections to be far too high."""
_REFUSED_STEP = 2
"""A size that the validator refuses is divided by this, and tried again.

It is small, as a steep shape is worth several tries to get near its largest legal size.
"""
_HOPELESS_LIMITS = 4
"""How many time limits a shape must be projected to take, to be suspected without a run."""
LEAD = "a shape is projected to pass the time limit"
_NOT_RUN = Run(0, False, 0, 0, 0, 0, b"", b"")
"""The placeholder run of an outcome that is only suspected."""


def applies(search: Search) -> bool:
    is_quick = search.stats.baseline.cpu_seconds <= _SLOW_TO_START_SECONDS
    return bool(search.stream.large) and search.measures_work and is_quick


def run(search: Search, allowance: Allowance) -> Iterator[Outcome]:
    stream, large = search.stream, search.stats.large
    counts_all_work = search.workers.submit(_counts_all_work)()
    # A family that is not measured is a doubt, so the first step may overrun the allowance.
    unmeasured = [Trend(Recipe(family.name, stream.large_seed)) for family in stream.large]
    overrun_deadline = time.monotonic() + search.clock.seconds_left / 2
    trends = measure_trends(
        search, unmeasured, _FIRST_STEPS, max(allowance.deadline, overrun_deadline)
    )
    large.trends = steepest_first(trends)
    yield from _suspect_the_steepest(search)

    # CPU time is too noisy to tell two seeds of one family apart.
    if search.counts_work:
        reseeded = [Trend(Recipe(family.name, stream.first_seed)) for family in stream.large]
        reseeded = measure_trends(
            search, reseeded, _FIRST_STEPS, allowance.first(_SECOND_SEED_SHARE).deadline
        )
        large.trends = steepest_first([*map(_steeper, trends, reseeded)])

    survivors = len(large.trends)
    for steps in range(_FIRST_STEPS + 1, STEPS + 1):
        # If the counts miss some work, it shows only at larger sizes, so no shape is dropped.
        if counts_all_work:
            survivors = math.ceil(survivors / 2)
        sizes_left = STEPS + 1 - steps
        deadline = allowance.first(1 / sizes_left).deadline
        remeasured = measure_trends(search, large.trends[:survivors], steps, deadline)
        large.trends = steepest_first([*remeasured, *large.trends[survivors:]])
        yield from _suspect_the_steepest(search)
    yield from run_steep(search, large.trends)


def measure_trends(
    search: Search, trends: Sequence[Trend], steps: int, deadline: float
) -> list[Trend]:
    """Returns the trends with their first `steps` sizes measured, in parallel.

    A trend that the deadline cuts short is returned as it was.
    """
    # The cap leaves room for what the program spends on any input, however small.
    cap = SMALL_WORK + round(2 * search.stats.baseline.cpu_seconds * NANOSECONDS)
    starts = range(0, len(trends), _SHAPES_PER_TASK)
    chunks = [trends[start : start + _SHAPES_PER_TASK] for start in starts]
    tasks = [search.workers.submit(_extend_trends, chunk, steps, cap, deadline) for chunk in chunks]
    return [trend for task in tasks for trend in task()]


def run_steep(search: Search, trends: Sequence[Trend]) -> Iterator[Outcome]:
    """Runs the shapes that crashed, and the steepest if it is projected to exceed the time limit.

    `trends` must be sorted by `steepest_first`.
    """
    limit_seconds = search.limits.cpu_seconds
    crashed = [trend for trend in trends if trend.crashed]
    for trend in crashed[:_MOST_CRASHED]:
        outcome = run_trend(search, trend)
        if outcome and outcome.failed:
            yield outcome

    completed = [trend for trend in trends if not trend.crashed]
    if not completed:
        return
    steepest = completed[0]
    if steepest.expected_work < limit_seconds * NANOSECONDS:
        return
    if steepest.recipe in search.stats.large.trends_run:
        return

    # Ask for enough time to run it to the limit.
    search.clock.follow(LEAD, limit_seconds + 1)
    search.tell("trying the steepest shape")
    is_ruled_out = False
    if outcome := run_trend(search, steepest):
        if outcome.failed:
            yield outcome
        if outcome.run.cpu_seconds >= _MAKE_UP_SHARE * limit_seconds:
            search.clock.make_up_for(LEAD, outcome.run.cpu_seconds)
        is_full_size = outcome.case.recipe == steepest.recipe
        is_ruled_out = is_full_size and outcome.run.cpu_seconds < _FAR_BELOW_SHARE * limit_seconds
    # A projection from CPU time is too noisy to be worth more than one run.
    search.stats.large.has_lead |= search.counts_work and not is_ruled_out


def run_trend(search: Search, trend: Trend) -> Outcome | None:
    """Runs a trend's largest legal case, or the one that crashed, without asking the references.

    Returns None if it has been run before, or has no legal case. Only one is run at a time: a
    second run to the limit would keep its worker from confirming the first.
    """
    recipe = trend.recipe
    already_run = search.stats.large.trends_run
    if recipe in already_run:
        return None
    already_run.add(recipe)
    if trend.crashed and trend.last:
        recipe = recipe._replace(size=trend.last.size)
    outcome = search.workers.submit(_make_and_run, recipe, search.clock.deadline)()
    if outcome and outcome.failed:
        search.stats.add_other(outcome, recipe.family)
    elif outcome:
        search.stats.note_uncounted_pass(outcome)
    return outcome


def _suspect_the_steepest(search: Search) -> Iterator[Outcome]:
    """Yields a suspected TLE, without a run, if the steepest shape is far beyond the limit.

    The investigation then runs it, so the time limit is waited for only once.
    """
    large = search.stats.large
    trends = large.trends
    limit_seconds = search.limits.cpu_seconds
    if large.trends_run or not (search.suspects_early and _is_hopeless(search, trends[0])):
        return

    # Check the projection at all sizes before acting on it.
    (trends[0],) = measure_trends(search, trends[:1], STEPS, search.clock.deadline)
    if not _is_hopeless(search, trends[0]):
        return

    if case := search.workers.submit(_make_case, trends[0].recipe, search.clock.deadline)():
        outcome = Outcome(case, _NOT_RUN, Verdict.TLE, None, cold=False, suspected=True)
        search.stats.add_other(outcome, trends[0].recipe.family)
        large.trends_run.add(trends[0].recipe)
        began = time.monotonic()
        yield outcome

        # The search has resumed. Unless the run was far below the limit, the shape is still a lead.
        slowest = search.stats.slowest
        large.has_lead = bool(slowest and slowest.cpu_seconds >= _FAR_BELOW_SHARE * limit_seconds)
        if large.has_lead:
            search.clock.make_up_for(LEAD, time.monotonic() - began)


def _is_hopeless(search: Search, trend: Trend) -> bool:
    hopeless_work = _HOPELESS_LIMITS * search.limits.cpu_seconds * NANOSECONDS
    return search.counts_work and trend.is_projected and trend.expected_work >= hopeless_work


def _steeper(usual: Trend, other: Trend) -> Trend:
    """Picks the steeper of a family's two seeds.

    The usual one wins a near tie, as its full-size case may be cached.
    """
    is_steeper = other.expected_work > _CLEARLY_STEEPER * usual.expected_work
    return other if is_steeper or other.crashed else usual


def steepest_first(trends: Sequence[Trend]) -> list[Trend]:
    """Sorts by falling projected work, with the shapes that crashed before all others."""
    return sorted(trends, key=lambda trend: (not trend.crashed, -trend.expected_work))


def _counts_all_work(evaluator: Evaluator) -> bool:
    return evaluator.work.sees_all


def _extend_trends(
    evaluator: Evaluator, trends: Sequence[Trend], steps: int, cap: int, deadline: float
) -> list[Trend]:
    done = []
    for trend in trends:
        try:
            done.append(extended(evaluator, trend, steps, cap, deadline))
        except OutOfTime:
            done.append(trend)
    return done


def _make_case(evaluator: Evaluator, recipe: Recipe, deadline: float) -> Case | None:
    family = evaluator.stream.family_of(recipe)
    if recipe.size is None:
        return largest_legal_case(evaluator.jury, family, recipe.seed, deadline, _REFUSED_STEP)
    return family_case(evaluator.jury, family, recipe.seed, recipe.size, deadline)


def _make_and_run(evaluator: Evaluator, recipe: Recipe, deadline: float) -> Outcome | None:
    case = _make_case(evaluator, recipe, deadline)
    if not case:
        return None
    return next(evaluator.evaluate([case]))
