"""Notes on a failure that may not be the program's: a limit is a guess, or the case is illegal."""

from harness.execution.server import Job
from harness.judging.broken_promises import promise_advice
from harness.judging.case import Case
from harness.judging.evaluator import Evaluator
from harness.limits import MB, Limits
from harness.problem.model import ProgramPart
from harness.verdict import Verdict, verdict_of

_SMALL_VALUE = 100
"""With no count or value above this, a case's size is no excuse for a crash."""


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


def shared_crash_notes(evaluator: Evaluator, case: Case) -> tuple[str, ...]:
    """For a case that crashes the program. Raises ProblemFault if it is the reference's to answer.

    The search puts a reference's crash down to a case's size if it has answered none so large.
    """
    if case.answer is not None or reference_verdict(evaluator, case.input) is not Verdict.RE:
        return ()
    extent = evaluator.jury.extent_of(case.input)
    if extent and all(max(-low, high) <= _SMALL_VALUE for low, high in extent.values()):
        evaluator.jury.references.agreed_answers([case.input], cold=True)  # Raises, with evidence.
    return (f"the reference crashes on this input too; {promise_advice(evaluator.jury.problem)}",)
