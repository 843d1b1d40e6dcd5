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
"""A run that takes this many time limits is a TLE without being repeated.

One that only just exceeds the limit may well not do so again.
"""
_STEADY_RUNS = 3
"""How often a case is run if all its runs agree."""
_FLAKY_RUNS = 10
"""How often it is run if they do not, to report how often it fails."""
_SLOW_RUNS = 2
"""How often a slow case is run."""
_QUICK_SECONDS = 0.25
"""A case that takes longer gets only `_SLOW_RUNS` runs, as the report has to wait for them."""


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
    failures = [outcome for outcome in outcomes if outcome.failed_outright]
    shown = failures[0] if failures else outcomes[0]
    return Failure(shown, failed_runs=len(failures), runs=len(outcomes))


def repeat_with_slack(evaluator: Evaluator, case: Case, is_suspected: bool = False) -> Failure:
    """Confirms a TLE or an MLE by a cold run with some extra time.

    With more time, a program that breaks both limits shows its memory. `is_suspected` says that no
    run has reached the limit yet. So that noise accuses nobody, this one must then exceed the limit
    by a clear margin, or it is repeated.
    """
    limits = evaluator.limits
    slack = limits.with_time(confirming_seconds(limits, is_suspected), limits.wall_seconds)
    outcome = evaluator.cold(case, stop_at=slack)
    if is_suspected and outcome.verdict is Verdict.TLE and not outcome.run.timed_out:
        return repeat_with_slack(evaluator, case)
    return Failure(outcome, failed_runs=1 if outcome.failed else 0)


def confirming_seconds(limits: Limits, is_suspected: bool) -> float:
    """Returns the CPU time at which `repeat_with_slack` stops a run."""
    margin = _CLEAR_MARGIN if is_suspected else 1
    return limits.cpu_seconds * margin + _SLACK_SECONDS


def steps_back(trail: Sequence[Case]) -> list[Case]:
    """Returns the cases that are 1, 2, 4, 8, … from the end of a shrink's trail, simplest first.

    A shrink under a lowered limit may go too far, to cases that pass the real one. Each case
    takes a slow run to confirm, so the step doubles, to get back to a failing one in few runs.
    """
    if not trail:
        return []
    # The last distance is cut short, so that it lands on the trail's first case.
    distances = {min(2**power, len(trail)) for power in range(len(trail).bit_length() + 1)}
    return [trail[-distance] for distance in sorted(distances)]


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
    if any(outcome.run.wall_seconds > _QUICK_SECONDS for outcome in outcomes):
        return _SLOW_RUNS
    all_agree = len({outcome.failed for outcome in outcomes}) <= 1
    if all_agree:
        return _STEADY_RUNS
    return _FLAKY_RUNS
