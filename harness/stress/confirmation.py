"""Confirms a failure by cold runs of the unmodified program."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from harness.judging.cases.case import Case, Outcome
from harness.judging.evaluation.evaluator import Evaluator
from harness.results.stress import CostProfile, Diagnosis
from harness.results.verdict import Verdict
from harness.settings.limits import Limits

NOT_SHRUNK = "it is not shrunk: no smaller case failed a cold run at the real limits"

_SLACK_SECONDS = 0.2
"""Added to the time limit in a run that confirms a TLE or an MLE."""
_CLEAR_MARGIN = 1.25
"""A run that takes this many time limits is a TLE without being repeated."""
_STEADY_RUNS = 3
"""How often a case is run if all its runs agree."""
_FLAKY_RUNS = 10
"""How often it is run if they do not, to report how often it fails."""
_QUICK_SECONDS = 0.25
"""A case that takes longer is run only twice."""


@dataclass(frozen=True)
class Failure:
    """What cold runs showed on one input, and what is known about the cause."""

    outcome: Outcome
    """The first failing run, or a pass if the alarm was false."""
    failed_runs: int = 1
    runs: int = 1
    notes: tuple[str, ...] = ()
    facts: tuple[str, ...] = ()
    diagnosis: Diagnosis | None = None
    profile: CostProfile | None = None


def repeat(evaluator: Evaluator, case: Case, seen: Outcome | None = None) -> Failure:
    """Runs `case` cold several times, and counts the failures.

    `seen` is a run that has already failed. It counts as the first, whatever the others show.
    """
    outcomes = [seen] if seen else []
    while len(outcomes) < _runs_wanted(outcomes):
        outcomes.append(evaluator.cold(case))
    failures = [each for each in outcomes if each.failed_outright]
    return Failure((failures or outcomes)[0], len(failures), len(outcomes))


def repeat_with_slack(evaluator: Evaluator, case: Case, is_first: bool = False) -> Failure:
    """Confirms a TLE or an MLE by a cold run with some extra time.

    With more time, a program that breaks both limits shows its memory. `is_first` says that no run
    has reached the limit yet. So that noise accuses nobody, this one must then pass the limit by a
    clear margin, or it is repeated.
    """
    limits = evaluator.limits
    slack = limits.with_time(confirming_seconds(limits, is_first), limits.wall_seconds)
    outcome = evaluator.cold(case, stop_at=slack)
    if is_first and outcome.verdict is Verdict.TLE and not outcome.run.timed_out:
        return repeat_with_slack(evaluator, case)
    return Failure(outcome, int(outcome.failed))


def confirming_seconds(limits: Limits, is_first: bool) -> float:
    """Returns the CPU time at which `repeat_with_slack` stops a run."""
    margin = _CLEAR_MARGIN if is_first else 1
    return limits.cpu_seconds * margin + _SLACK_SECONDS


def steps_back(trail: Sequence[Case]) -> list[Case]:
    """Returns the cases that are 1, 2, 4, 8, … from the end of a shrink's trail, simplest first."""
    steps = {min(2**power, len(trail)) for power in range(len(trail).bit_length() + 1)}
    return [trail[-back] for back in sorted(steps) if back]


def first_failing(attempts: Iterable[Callable[[], Failure]], seen: Outcome) -> Failure | None:
    """Returns the result of the first attempt that fails like `seen`, or None.

    The attempts are on cases that may have failed only under a lowered limit. Together they get as
    much time as `seen` took, and at least a second.
    """
    deadline = time.monotonic() + max(1, seen.run.wall_seconds)
    for attempt in attempts:
        failure = attempt()
        if failure.outcome.fails_like(seen):
            return failure
        if time.monotonic() > deadline:
            break
    return None


def _runs_wanted(outcomes: list[Outcome]) -> int:
    if any(each.run.wall_seconds > _QUICK_SECONDS for each in outcomes):
        return 2
    if len({each.failed for each in outcomes}) < 2:
        return _STEADY_RUNS
    return _FLAKY_RUNS
