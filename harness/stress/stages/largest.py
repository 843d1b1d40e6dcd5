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
"""How many of the first cases give the references extra time."""
_THOROUGH_SHARE = 1 / 4
"""The most of the search's time that the answer to one of those may take."""
_THOROUGH_STAND_IN_SECONDS = 0.3
"""As `_STAND_IN_SECONDS`, for those first cases."""
_NEEDING_ANSWERS_SHARE = 2 / 3
"""The share of the search's remaining time for the families that are useless unanswered."""
_USUAL_SHARE = 1 / 10
"""The most of the search's time that the answer to any other case may take."""
_STAND_IN_SECONDS = 0.03
"""What a brute force may spend on the smaller case that stands in for a large one."""
_OVERTIME_SECONDS = 1
"""How far past the allowance a case that is under way may go."""
_TIMES_THE_SLOWEST = 1.5
"""Making a large case and starting it is taken to need this many times the slowest pass."""
_LEAD = "it is slow even on smaller cases"
_SLOW_SECONDS = 0.1
"""From this estimate on, the search may be prolonged to fit one large case in."""
_LIKELIEST_FAMILIES = 3
"""How many of the first families are run even if all their small sizes were refused."""
_KEPT_PASSES = 8
"""How many large passes are kept, for the sanitizers to run again."""
NEAR_THE_LIMIT = 2 / 5
"""The share of the time limit from which a large case is followed up by `near_limit`.

It is below the half at which a pass warns, so that noise does not decide for a run near that half.
"""
_ABOVE_NOISE_SHARE = 1 / 2
"""The share of the time limit that a projection from CPU time must reach to affect the order."""


class _FamilyResult(NamedTuple):
    """The result of running one family on one seed."""

    outcomes: list[Outcome]
    """The largest legal case comes last, unless a smaller one failed. Empty if none is legal."""
    seconds: float
    lessons: Paces
    reference_flaw: str | None


def applies(search: Search) -> bool:
    return bool(search.stream.large)


def run(search: Search, allowance: Allowance) -> Iterator[Outcome]:
    """Runs each family once and then, as far as the allowance goes, on further seeds."""
    planned = first_round(search)[: allowance.cases]
    needing_answers = _needing_answers(search, planned)
    recipes = [recipe for recipe in planned if recipe not in needing_answers]
    allowance = _with_time_for_one(search, allowance)

    # The first few compare answers as far up as a brute force can go, and show what it cannot do.
    effort = _effort(search, _THOROUGH_SHARE, _THOROUGH_STAND_IN_SECONDS)
    yield from run_recipes(search, recipes[:_THOROUGH_CASES], allowance, effort)
    yield from run_recipes(search, recipes[_THOROUGH_CASES:], allowance)

    # These show nothing without an answer, so the references may take time from the later stages.
    deadline = time.monotonic() + _NEEDING_ANSWERS_SHARE * search.clock.seconds_left
    yield from run_recipes(
        search, needing_answers, Allowance(deadline, len(needing_answers)), effort
    )

    # A family with no legal case so far is not likely to have one on another seed.
    families = [recipe.family for recipe in recipes if search.stats.others[recipe.family]]
    if families:
        # These start half-way round the range of seeds, far from `first_seed` and its successors.
        seeds = (seed % SEEDS for seed in count(search.stream.first_seed + SEEDS // 2))
        later = (Recipe(family, seed) for seed in seeds for family in families)
        yield from run_recipes(search, islice(later, allowance.cases - len(planned)), allowance)


def run_recipes(
    search: Search,
    recipes: Iterable[Recipe],
    allowance: Allowance,
    effort: Effort | None = None,
) -> Iterator[Outcome]:
    """Runs the recipes at full size, in parallel, and yields their failures in order.

    Each counts as one case. Going by how long the last one took, a case is started only if half of
    it fits in the allowance, and all of it in the overtime.
    """
    effort = effort or _effort(search, _USUAL_SHARE, _STAND_IN_SECONDS)
    workers = search.workers
    waiting = iter(recipes)
    pending: deque[tuple[Recipe, Callable[[], _FamilyResult | None]]] = deque()
    # Spare cases keep the others busy while the oldest is awaited. A lone worker needs none.
    most_pending = 2 * workers.size - 1
    lessons: list[Paces] = []
    last_seconds = search.stats.slowest.cpu_seconds if search.stats.slowest else 0

    while not search.is_void():
        search.reserve_time()
        deadline = min(search.clock.deadline, allowance.deadline + _OVERTIME_SECONDS)
        latest_start = min(allowance.deadline - last_seconds / 2, deadline - last_seconds)
        for recipe in islice(waiting, most_pending - len(pending)):
            task = search.submit(_run_family, recipe, effort, latest_start, deadline)
            pending.append((recipe, task))
        if not pending:
            break

        recipe, task = pending.popleft()
        result = task()
        if result is None:
            waiting = iter(())  # Time has run out: start no more, but collect those under way.
            continue
        last_seconds = result.seconds
        lessons.append(result.lessons)
        _record(search, recipe, result)
        search.tell()
        if result.outcomes and result.outcomes[-1].failed:
            workers.hold()
            yield result.outcomes[-1]

    # Learning waits until here, so that the paces do not depend on how many cases run at once.
    for paces in lessons:
        search.learn(paces)


def _needing_answers(search: Search, recipes: Iterable[Recipe]) -> list[Recipe]:
    """Returns the recipes of the families that aim at a wrong answer that no smaller case shows."""
    spec = search.problem.spec
    if not spec:
        return []
    names = {family.name for family in spec.families() if family.needs_answer}
    return [recipe for recipe in recipes if recipe.family in names]


def _with_time_for_one(search: Search, allowance: Allowance) -> Allowance:
    """Extends the allowance, and perhaps the search, so that at least one large case fits.

    A program that is slow even on smaller cases is the likeliest to time out on a large one.
    """
    slowest = search.stats.slowest
    seconds = _TIMES_THE_SLOWEST * slowest.cpu_seconds if slowest else 0
    if seconds >= _SLOW_SECONDS:
        search.clock.follow(_LEAD, seconds)
    return Allowance(max(allowance.deadline, time.monotonic() + seconds), allowance.cases)


def _effort(search: Search, share: float, stand_in_seconds: float) -> Effort:
    """Returns the references' time limits, with `share` of the search's time for one answer."""
    full_seconds = min(patience_seconds(search.problem), share * search.clock.seconds)
    return Effort(full_seconds, stand_in_seconds)


def first_round(search: Search) -> list[Recipe]:
    """Orders the families: the next costliest alternates with the next in the spec's list.

    The first in that list are the likeliest to show an overflow or a crash. Of the others, those
    that the validator has refused at every small size are left out.
    """
    stream, trends = search.stream, search.stats.large.trends
    recipes = {family.name: Recipe(family.name, stream.large_seed) for family in stream.large}
    recipes |= {trend.recipe.family: trend.recipe for trend in trends}
    likeliest = [*recipes.values()][:_LIKELIEST_FAMILIES]
    refused = {trend.recipe for trend in trends if trend.is_refused and trend.last is None}

    least_work: float = 1  # Counts have no noise, so any projection will do.
    if not search.counts_work:
        least_work = _ABOVE_NOISE_SHARE * search.limits.cpu_seconds * NANOSECONDS
    costliest = deque(trend.recipe for trend in trends if trend.expected_work >= least_work)

    ordered = []
    for recipe in recipes.values():
        if costliest:
            ordered.append(costliest.popleft())
        ordered.append(recipe)
    return [
        recipe for recipe in dict.fromkeys(ordered) if recipe in likeliest or recipe not in refused
    ]


def _run_family(
    evaluator: Evaluator,
    recipe: Recipe,
    effort: Effort,
    latest_start: float,
    deadline: float,
) -> _FamilyResult | None:
    """Makes and runs one recipe's cases in a worker. None if it is too late to start or finish."""
    began = time.monotonic()
    if began > latest_start:
        return None

    stream, jury = evaluator.stream, evaluator.jury
    family = stream.family_of(recipe)
    reusable = recipe.seed == stream.large_seed  # Other runs share this seed, so it is cached.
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
    return _FamilyResult(outcomes, seconds, jury.references.lessons, evaluator.reference_flaw)


def _record(search: Search, recipe: Recipe, result: _FamilyResult) -> None:
    """Adds a family's result to the statistics. Only its last outcome counts as a case."""
    stats, large = search.stats, search.stats.large
    stats.reference_flaw = stats.reference_flaw or result.reference_flaw
    large.tried.add(recipe.family)
    if not any(outcome.case.recipe == recipe for outcome in result.outcomes):
        large.refused.add(recipe.family)
    if not result.outcomes:
        return

    *smaller, last = result.outcomes
    for outcome in smaller:
        stats.add_other(outcome, None)
    stats.add_other(last, recipe.family)
    # A stand-in at a lower size has another recipe.
    large.has_full_size |= last.case.recipe == recipe
    if last.run.cpu_seconds >= NEAR_THE_LIMIT * search.limits.cpu_seconds:
        large.near_limit.add(recipe.family)
    if len(large.passes) < _KEPT_PASSES and not last.failed:
        large.passes.append(last.case)
