"""Notes on a failure that may not be the program's: a limit is a guess, or the case is illegal."""

from harness.execution.server import Job
from harness.judging.broken_promises import promise_advice
from harness.judging.case import Outcome
from harness.judging.evaluator import Evaluator
from harness.limits import MB, Limits
from harness.problem.model import ProgramPart
from harness.verdict import Verdict, verdict_of


def reference_verdict(evaluator: Evaluator, input: bytes) -> Verdict | None:
    """What the first reference gets at the problem's limits. None if it cannot be run so."""
    jury, problem = evaluator.jury, evaluator.jury.problem
    reference = next(iter(problem.references), None)
    if problem.interactor or not isinstance(reference, ProgramPart):
        return None
    runner = jury.runners[reference]
    limits = runner.program.allowed(problem.limits)
    return verdict_of(runner.cold(Job(input), limits), limits)


def has_default(limits: Limits, verdict: Verdict) -> bool:
    """Whether nobody has stated the limit behind this verdict."""
    if verdict is Verdict.MLE:
        return limits.memory_is_default
    return verdict is Verdict.TLE and limits.time_is_default


def default_limit_note(limits: Limits, verdict: Verdict, reference: Verdict | None) -> str:
    limit, flag = f"time limit of {limits.cpu_seconds:g} s", "--time-limit"
    if verdict is Verdict.MLE:
        limit, flag = f"memory limit of {limits.memory_bytes / MB:,.0f} MB", "--memory-limit"
    too = ", and the reference exceeds it too on this input" if reference is verdict else ""
    return f"the {limit} is only a default{too}; give the problem's own with {flag}"


def shared_crash_notes(evaluator: Evaluator, failure: Outcome) -> tuple[str, ...]:
    """A reference's crash on a spec's large case is put down to its size, perhaps wrongly."""
    if failure.verdict is not Verdict.RE or failure.case.answer is not None:
        return ()
    if reference_verdict(evaluator, failure.case.input) is not Verdict.RE:
        return ()
    return (f"the reference crashes on this input too; {promise_advice(evaluator.jury.problem)}",)
