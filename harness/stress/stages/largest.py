"""The stage that runs a spec's large families at full size."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import count, islice
from typing import NamedTuple

from harness.errors import OutOfTime
from harness.judging.cases.case import Outcome, Recipe
from harness.judging.cases.large import Effort, large_cases
from harness.judging.cases.stream import SEEDS
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.evaluation.work import NANOSECONDS
from harness.judging.jury.references import Paces, patience_seconds
from harness.stress.clock import Allowance
from harness.stress.search import Search

_THOROUGH_CASES = 2
_THOROUGH_SHARE = 1 / 4
_THOROUGH_MIDDLE_SECONDS = 0.3
_AIMED_SHARE = 2 / 3
"""Of the time that is left."""
_USUAL_SHARE = 1 / 10
_MIDDLE_SECONDS = 0.03
"""What a brute force spends on the case that stands in for a large one."""
_OVERTIME_SECONDS = 1
"""For finishing a case that is under way."""
_TIMES_THE_SLOWEST = 1.5
"""The time that is needed to make a large case and to start it."""
_LEAD = "it is slow even on smaller cases"
_SLOW_SECONDS = 0.1
_LIKELIEST = 3
_KEPT_PASSES = 8
NEAR_THE_LIMIT = 2 / 5
"""Below the half at which a pass warns, so that noise does not decide for a run near that half."""
_ABOVE_NOISE = 1 / 2
"""Of the time limit. A projection from CPU time that is lower does not decide the order."""


class _Turn(NamedTuple):
    """What became of one family on one seed."""

    outcomes: list[Outcome]
    """The largest legal case comes last, unless a smaller one has failed. Empty without one."""
    seconds: float
    lessons: Paces
    reference_flaw: str | None


def applies(search: Search) -> bool:
    return bool(search.stream.large)


def run(search: Search, allowance: Allowance) -> Iterator[Outcome]:
    """Each family once and, as far as the allowance goes, again on further seeds."""
    planned = first_round(search)[: allowance.cases]
    aimed = _needing_answers(search, planned)
    recipes = [recipe for recipe in planned if recipe not in aimed]
    allowance = _with_time_for_one(search, allowance)
    # The first few compare answers as far up as a brute force can go, and show what it cannot do.
    effort = _effort(search, _THOROUGH_SHARE, _THOROUGH_MIDDLE_SECONDS)
    yield from run_recipes(search, recipes[:_THOROUGH_CASES], allowance, effort)
    yield from run_recipes(search, recipes[_THOROUGH_CASES:], allowance)
    # These are worth nothing without an answer, so they may take time from the later stages.
    deadline = time.monotonic() + _AIMED_SHARE * search.clock.seconds_left
    yield from run_recipes(search, aimed, Allowance(deadline, len(aimed)), effort)
    # A family with no legal case so far is not likely to have one on another seed.
    if families := [each.family for each in recipes if search.stats.others[each.family]]:
        seeds = (seed % SEEDS for seed in count(search.stream.first_seed + SEEDS // 2))
        later = (Recipe(family, seed) for seed in seeds for family in families)
        yield from run_recipes(search, islice(later, allowance.cases - len(planned)), allowance)


def run_recipes(
    search: Search,
    recipes: Iterable[Recipe],
    allowance: Allowance,
    effort: Effort | None = None,
) -> Iterator[Outcome]:
    """Each counts as one case. None is started unless half of the last one's time is left."""
    effort = effort or _effort(search, _USUAL_SHARE, _MIDDLE_SECONDS)
    workers, waiting = search.workers, iter(recipes)
    pending: deque[tuple[Recipe, Callable[[], _Turn | None]]] = deque()
    lessons: list[Paces] = []
    last_seconds = search.stats.slowest.cpu_seconds if search.stats.slowest else 0
    while not search.is_void():
        search.reserve_time()
        deadline = min(search.clock.deadline, allowance.deadline + _OVERTIME_SECONDS)
        latest_start = min(allowance.deadline - last_seconds / 2, deadline - last_seconds)
        for recipe in islice(waiting, 2 * workers.size - 1 - len(pending)):
            terms = (effort, latest_start, deadline)
            pending.append((recipe, search.submit(_take_turn, recipe, *terms)))
        if not pending:
            break
        recipe, result = pending.popleft()
        if (turn := result()) is None:
            waiting = iter(())
            continue
        last_seconds = turn.seconds
        lessons.append(turn.lessons)
        _record(search, recipe, turn)
        search.tell()
        if turn.outcomes and turn.outcomes[-1].failed:
            workers.hold()
            yield turn.outcomes[-1]
    for each in lessons:
        search.learn(each)


def _needing_answers(search: Search, recipes: Iterable[Recipe]) -> list[Recipe]:
    spec = search.problem.spec
    names = {family.name for family in spec.families() if family.needs_answer} if spec else set()
    return [recipe for recipe in recipes if recipe.family in names]


def _with_time_for_one(search: Search, allowance: Allowance) -> Allowance:
    """A program that is slow even on smaller cases is the likeliest to time out on a large one."""
    slowest = search.stats.slowest
    seconds = _TIMES_THE_SLOWEST * slowest.cpu_seconds if slowest else 0
    if seconds >= _SLOW_SECONDS:
        search.clock.follow(_LEAD, seconds)
    return Allowance(max(allowance.deadline, time.monotonic() + seconds), allowance.cases)


def _effort(search: Search, share: float, middle_seconds: float) -> Effort:
    """One answer may take only that `share` of the search's time."""
    full_seconds = min(patience_seconds(search.problem), share * search.clock.seconds)
    return Effort(full_seconds, middle_seconds)


def first_round(search: Search) -> list[Recipe]:
    """The families as they are listed, in turn with those that should cost the most.

    The first in the list are the likeliest to show an overflow or a crash. Of the others, those
    that the validator has refused at every small size are left out.
    """
    stream, trends = search.stream, search.stats.large.trends
    recipes = {family.name: Recipe(family.name, stream.large_seed) for family in stream.large}
    recipes |= {trend.recipe.family: trend.recipe for trend in trends}
    likeliest = [*recipes.values()][:_LIKELIEST]
    refused = {trend.recipe for trend in trends if trend.is_refused and trend.last is None}
    least_work = 1 if search.counts_work else _ABOVE_NOISE * search.limits.cpu_seconds * NANOSECONDS
    costliest = deque(trend.recipe for trend in trends if trend.expected_work >= least_work)
    ordered = []
    for recipe in recipes.values():
        if costliest:
            ordered.append(costliest.popleft())
        ordered.append(recipe)
    return [each for each in dict.fromkeys(ordered) if each in likeliest or each not in refused]


def _take_turn(
    evaluator: Evaluator,
    recipe: Recipe,
    effort: Effort,
    latest_start: float,
    deadline: float,
) -> _Turn | None:
    """None if it is too late to start, or to finish."""
    began, stream, jury = time.monotonic(), evaluator.stream, evaluator.jury
    if began > latest_start:
        return None
    family, reusable = stream.family_of(recipe), recipe.seed == stream.large_seed
    try:
        with jury.references.until(deadline):
            cases = large_cases(jury, family, recipe.seed, effort, deadline, reusable)
    except OutOfTime:
        return None
    outcomes: list[Outcome] = []
    for case in cases:
        outcomes += evaluator.evaluate([case])
        if outcomes[-1].failed:
            break
    seconds = time.monotonic() - began
    return _Turn(outcomes, seconds, jury.references.lessons, evaluator.reference_flaw)


def _record(search: Search, recipe: Recipe, turn: _Turn) -> None:
    stats, large = search.stats, search.stats.large
    stats.reference_flaw = stats.reference_flaw or turn.reference_flaw
    large.tried.add(recipe.family)
    if not any(each.case.recipe == recipe for each in turn.outcomes):
        large.refused.add(recipe.family)
    if not turn.outcomes:
        return
    *smaller, last = turn.outcomes
    for outcome in smaller:
        stats.add_other(outcome, None)
    stats.add_other(last, recipe.family)
    large.has_full_size |= last.case.recipe == recipe
    if last.run.cpu_seconds >= NEAR_THE_LIMIT * search.limits.cpu_seconds:
        large.near_limit.add(recipe.family)
    if len(large.passes) < _KEPT_PASSES and not last.failed:
        large.passes.append(last.case)
