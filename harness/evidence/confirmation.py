"""The proof that a failure needs: a valid input, references that agree, and a cold run."""

from dataclasses import dataclass

from harness.bench import Bench, Observation
from harness.errors import PartTooSlow, ProblemFault, UsageError
from harness.execution.server import Job
from harness.jury.jury import Case, Jury
from harness.problem.model import FixedCase

_TIME_SLACK = 1.5
_STEADY_RUNS = 3
_FLAKY_RUNS = 10
_QUICK_SECONDS = 0.25


@dataclass(frozen=True)
class Confirmed:
    observation: Observation
    """A failure, unless no run failed."""
    failed_runs: int
    runs: int
    """The cold runs made on this input."""


def attest(jury: Jury, case: Case, fixed: FixedCase | None = None) -> None:
    """Raise unless cold runs find the input valid, and all the references give its answer."""
    if case in jury.attested:
        return
    (objection,) = jury.objections([case.input], cold=True)
    if objection:
        raise ProblemFault(
            f"the validator accepted a case once, and then refused it: {objection.rule}", case.input
        )
    stored = fixed.answer if fixed else None
    try:
        agreed = jury.agreed_answers([case.input], cold=True) if jury.problem.references else []
    except PartTooSlow:
        if stored is None:
            raise
        agreed = []  # A brute force need not get through a case whose answer is on file.
    for answer in agreed:
        check_answer(jury, case, answer, fixed)
    jury.attested.append(case)


def check_answer(jury: Jury, case: Case, agreed: bytes, fixed: FixedCase | None) -> None:
    """Raise unless the answer that a case came with is as good as the references' own."""
    difference = jury.rejection(case.input, case.answer, agreed, cold=True)
    if difference is None:
        return
    if fixed is None or fixed.answer is None:
        message = "the references' answer changes from run to run; see whether --cold steadies it"
        raise ProblemFault(message, case.input, {"first": case.answer, "then": agreed})
    message = f"{fixed.answer} is not the references' answer ({difference}); mend one or the other"
    if fixed.users:
        raise UsageError(message)
    raise ProblemFault(message, case.input, {fixed.answer.name: case.answer, "references": agreed})


def repeat(bench: Bench, case: Case, seen: Observation | None = None) -> Confirmed:
    """How often cold runs fail on `case`. `seen` is one that has, and counts whatever follows."""
    observations = [seen] if seen else []
    while len(observations) < _runs_wanted(observations):
        observations.append(bench.cold(case))
    failures = [each for each in observations if each.failed_outright]
    return Confirmed((failures or observations)[0], len(failures), len(observations))


def repeat_with_slack(bench: Bench, case: Case) -> Confirmed:
    """Settle a TLE or an MLE. With more time, a program that is both shows its memory."""
    limits = bench.runner.limits
    slack = limits.with_time(_TIME_SLACK * limits.cpu_seconds, limits.wall_seconds)
    observation = bench.judged(case, bench.runner.cold(Job(case.input), slack))
    return Confirmed(observation, int(observation.failed), 1)


def _runs_wanted(observations: list[Observation]) -> int:
    if any(each.run.wall_seconds > _QUICK_SECONDS for each in observations):
        return 2
    steady = len({each.failed for each in observations}) < 2
    return _STEADY_RUNS if steady else _FLAKY_RUNS
