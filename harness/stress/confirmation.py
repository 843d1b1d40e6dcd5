"""Confirming a failure by cold runs of the unmodified program."""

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
_CLEAR_MARGIN = 1.25
_STEADY_RUNS = 3
_FLAKY_RUNS = 10
_QUICK_SECONDS = 0.25


@dataclass(frozen=True)
class Failure:
    """What cold runs showed on one input, and what is known about the cause."""

    outcome: Outcome
    """A pass if no run failed, so that the alarm was false."""
    failed_runs: int = 1
    runs: int = 1
    notes: tuple[str, ...] = ()
    facts: tuple[str, ...] = ()
    diagnosis: Diagnosis | None = None
    profile: CostProfile | None = None


def repeat(evaluator: Evaluator, case: Case, seen: Outcome | None = None) -> Failure:
    """How often cold runs fail on `case`. `seen` is one that has, and counts whatever follows."""
    outcomes = [seen] if seen else []
    while len(outcomes) < _runs_wanted(outcomes):
        outcomes.append(evaluator.cold(case))
    failures = [each for each in outcomes if each.failed_outright]
    return Failure((failures or outcomes)[0], len(failures), len(outcomes))


def repeat_with_slack(evaluator: Evaluator, case: Case, is_first: bool = False) -> Failure:
    """Confirm a TLE or an MLE. With more time, a program that is both shows its memory.

    Noise must not accuse anyone. So a run that `is_first` to reach the limit has to pass it by a
    clear margin, or else is repeated.
    """
    limits = evaluator.limits
    slack = limits.with_time(confirming_seconds(limits, is_first), limits.wall_seconds)
    outcome = evaluator.cold(case, stop_at=slack)
    if is_first and outcome.verdict is Verdict.TLE and not outcome.run.timed_out:
        return repeat_with_slack(evaluator, case)
    return Failure(outcome, int(outcome.failed))


def confirming_seconds(limits: Limits, is_first: bool) -> float:
    return limits.cpu_seconds * (_CLEAR_MARGIN if is_first else 1) + _SLACK_SECONDS


def steps_back(trail: Sequence[Case]) -> list[Case]:
    """The simplest case of a shrink, and then earlier ones, in ever longer steps."""
    steps = {min(2**power, len(trail)) for power in range(len(trail).bit_length() + 1)}
    return [trail[-back] for back in sorted(steps) if back]


def first_failing(attempts: Iterable[Callable[[], Failure]], seen: Outcome) -> Failure | None:
    """Cases that failed only by a lowered limit get as much time as the real failure took."""
    deadline = time.monotonic() + max(1, seen.run.wall_seconds)
    for attempt in attempts:
        if (failure := attempt()).outcome.fails_like(seen):
            return failure
        if time.monotonic() > deadline:
            break
    return None


def _runs_wanted(outcomes: list[Outcome]) -> int:
    if any(each.run.wall_seconds > _QUICK_SECONDS for each in outcomes):
        return 2
    steady = len({each.failed for each in outcomes}) < 2
    return _STEADY_RUNS if steady else _FLAKY_RUNS
