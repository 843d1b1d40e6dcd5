"""The table of a search's stages, and how its time and its cases are shared among them.

Each stage gets its weight's share of the time that is left, so what one does not use goes to the
later ones.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from harness.errors import OutOfTime
from harness.judging.cases.case import Outcome
from harness.results.stress import StageCost
from harness.settings.budget import DEFAULT_SECONDS, SearchBudget
from harness.stress.clock import Allowance
from harness.stress.search import Search
from harness.stress.stages import (
    audit,
    builds,
    constants,
    costliest,
    enlarged,
    extremes,
    largest,
    lead,
    mixed,
    mutants,
    near_limit,
    ranking,
    sanitizers,
    streamed,
    thresholds,
)

_FIRST_CASES = 1000
"""The most cases for the stage `small`, which runs before any further build."""
_LARGE_ONCE_IN_CASES = 5000
"""Each large family gets one more seed for each this many cases of the budget."""
_LEAST_PATIENCE_CASES = 100
"""A floor on `Counts.patience`, for short runs."""


class Counts(NamedTuple):
    """How many cases the stages get. Under `--cases`, those that are counted add up to that."""

    total: int
    large: int
    thresholds: int
    constants: int
    extremes: int
    mutants: int
    """Kept back from the stream if few of its cases are good. `enlarged` gets a few of these."""
    enlarged: int
    patience: int
    """How many runs without progress end a search by mutation. Such runs are not counted."""


class Stage(NamedTuple):
    """One way of looking for failures."""

    name: str
    activity: str
    """What the progress line says while it runs."""
    run: Callable[[Search, Allowance], Iterator[Outcome]]
    """Yields failures lazily. A TLE or an MLE among them is not yet confirmed."""
    applies: Callable[[Search], bool]
    weight: float | None
    """Its share of the remaining time, relative to the later stages. None if it always runs."""
    cases: Callable[[Search, Counts], int] = lambda *_: 0
    """Returns the number of cases for its `Allowance`."""
    is_needed: bool = False
    """Whether it starts even if its time is too short for one run, because a pass rests on it."""


# The functions below are the stages' `Stage.cases`: each returns how many cases its stage may run.
# What they subtract from the total is kept back for later stages.


def _small(search: Search, counts: Counts) -> int:
    # Whether mutants are needed is not known yet, so their part is kept back.
    return min(_FIRST_CASES, _generated(search, counts) - counts.mutants)


def _generated(search: Search, counts: Counts) -> int:
    kept_back = counts.large + counts.thresholds + counts.constants + counts.extremes
    if mutants.applies(search):
        kept_back += counts.mutants
    return counts.total - kept_back - search.stats.generated


def _cases_left(search: Search, counts: Counts) -> int:
    """Returns how many cases are yet to run. Those that the validator refused have not run."""
    return len(search.stream.fixed) + counts.total - search.stats.total


def _mutants(search: Search, counts: Counts) -> int:
    return _cases_left(search, counts) - counts.large - counts.thresholds - counts.enlarged


def _first_enlarged(search: Search, counts: Counts) -> int:
    return min(counts.enlarged, _cases_left(search, counts) - counts.large - counts.thresholds)


def _enlarged(search: Search, counts: Counts) -> int:
    return min(counts.enlarged, _cases_left(search, counts))


def _rest(search: Search, counts: Counts) -> int:
    return counts.total - search.stats.generated - search.stats.others.total()


def _large(_: Search, counts: Counts) -> int:
    return counts.large


def _thresholds(_: Search, counts: Counts) -> int:
    return counts.thresholds


def _constants(_: Search, counts: Counts) -> int:
    return counts.constants


def _extremes(_: Search, counts: Counts) -> int:
    return counts.extremes


def _patience(_: Search, counts: Counts) -> int:
    return counts.patience


FIXED = Stage("fixed", "", streamed.fixed, lambda _: True, None)
JUDGE_STAGES = (FIXED,)
# The columns are `Stage`'s fields: name, activity, run, applies, weight and cases.
STRESS_STAGES = (
    FIXED,
    Stage("small", "trying more", streamed.small, streamed.applies, 1.2, _small, is_needed=True),
    Stage("constants", "trying its constants", constants.run, constants.applies, 1.2, _constants),
    Stage("extremes", "looking for extreme answers", extremes.run, extremes.applies, 1, _extremes),
    Stage("builds", "building to measure large ones", builds.run, builds.for_ranking, None),
    Stage("ranking", "comparing how large shapes grow", ranking.run, ranking.applies, 2),
    Stage("generated", "trying more", streamed.generated, streamed.applies, 2, _generated),
    Stage("mutants", "varying the legal ones", mutants.run, mutants.applies, 2.5, _mutants),
    Stage(
        "enlarged",
        "repeating the legal ones",
        enlarged.run,
        enlarged.comes_first,
        6,
        _first_enlarged,
    ),
    Stage(
        "largest",
        "trying the largest cases",
        largest.run,
        largest.applies,
        4,
        _large,
        is_needed=True,
    ),
    Stage(
        "thresholds",
        "finding where the answer jumps",
        thresholds.run,
        thresholds.applies,
        1,
        _thresholds,
    ),
    Stage("builds", "building to look deeper", builds.run, builds.for_later_stages, None),
    Stage("enlarged", "repeating the legal ones", enlarged.run, enlarged.comes_later, 4, _enlarged),
    Stage(
        "sanitizers",
        "looking for overflows",
        sanitizers.run,
        sanitizers.applies,
        0.7,
        is_needed=True,
    ),
    Stage("mixed", "combining large shapes", mixed.run, mixed.applies, 3, _patience),
    Stage("costliest", "varying the costliest", costliest.run, costliest.applies, 1.2, _patience),
    Stage("lead", "trying more steep shapes", lead.run, lead.applies, None, _patience),
    Stage("near-limit", "trying more large cases", near_limit.run, near_limit.applies, None),
    # The last stage with a weight gets all that is left, so a tiny weight is enough.
    Stage("rest", "trying more", streamed.generated, streamed.applies, 0.01, _rest),
    Stage("audit", "timing the slowest again", audit.run, audit.applies, None),
)
_ON_SHORT_CASES = ("fixed", "small", "extremes", "generated", "mutants", "rest")
SHORT_CASE_STAGES = tuple(stage for stage in STRESS_STAGES if stage.name in _ON_SHORT_CASES)
"""The stages that look only for wrong answers on short cases, and build nothing."""


def failures(search: Search, stages: Sequence[Stage]) -> Iterator[Outcome]:
    """Runs the stages in order, and yields their failures lazily."""
    counts = _counts(search)
    for place, stage in enumerate(stages):
        if search.is_void():
            return
        if not stage.applies(search):
            continue

        search.reserve_time()
        deadline = search.clock.deadline
        if stage.weight is not None:
            weights = [later.weight or 0 for later in stages[place:] if later.applies(search)]
            seconds = search.clock.seconds_left * stage.weight / sum(weights)
            # A share that is too short for one usual run is left to the later stages.
            if seconds <= search.stats.baseline.cpu_seconds and not stage.is_needed:
                continue
            deadline = time.monotonic() + seconds
        yield from _run_and_record_cost(
            search, stage, Allowance(deadline, stage.cases(search, counts))
        )


def _counts(search: Search) -> Counts:
    """Divides the budget's cases among the stages.

    Under `--time` the total is endless, so the shares are of what a default run would have.
    """
    total = search.budget.count(search.default_cases)
    usual_count = _usual_count(search.budget, search.default_cases)
    seeds_per_family = 1 + usual_count // _LARGE_ONCE_IN_CASES

    def share_if(applies: bool, one_in: int) -> int:
        return usual_count // one_in if applies else 0

    return Counts(
        total,
        large=min(usual_count // 10, seeds_per_family * len(search.stream.large)),
        thresholds=share_if(thresholds.applies(search), one_in=20),
        constants=share_if(constants.applies(search), one_in=8),
        extremes=share_if(extremes.applies(search), one_in=20),
        mutants=share_if(search.problem.is_validated, one_in=4),
        enlarged=usual_count // 100,
        patience=max(usual_count // 5, _LEAST_PATIENCE_CASES),
    )


def _usual_count(budget: SearchBudget, default_cases: int) -> int:
    """Returns `--cases`, or else as many cases as a default run would have in the given time."""
    if budget.cases is not None:
        return budget.cases
    return round(default_cases * budget.cap_seconds / DEFAULT_SECONDS)


def _run_and_record_cost(search: Search, stage: Stage, allowance: Allowance) -> Iterator[Outcome]:
    """Runs a stage, and updates its cost before each failure, as the caller may stop there."""
    if stage.activity:
        search.tell(stage.activity)
    search.costs.append(StageCost(stage.name, 0, 0))
    cases_before = search.stats.total
    resumed = time.monotonic()

    # The final None brings one last update. The caller's time between failures is not charged.
    for outcome in chain(_until_out_of_time(search, stage, allowance), [None]):
        seconds = search.costs[-1].seconds + time.monotonic() - resumed
        search.costs[-1] = StageCost(stage.name, seconds, search.stats.total - cases_before)
        if outcome:
            yield outcome
        resumed = time.monotonic()


def _until_out_of_time(search: Search, stage: Stage, allowance: Allowance) -> Iterator[Outcome]:
    """Runs a stage until it ends or raises OutOfTime, and then drops its queued work and lead."""
    with suppress(OutOfTime):
        yield from stage.run(search, allowance)
    search.workers.hold()
    search.clock.drop_lead()
