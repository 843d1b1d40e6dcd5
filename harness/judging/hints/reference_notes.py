"""Notes on a failure that may not be the program's: a limit is a guess, or the case is illegal."""

import time

from harness.errors import ProblemFault
from harness.execution.server import Job
from harness.inputs.shrinking.reduction import Reduction
from harness.inputs.shrinking.shrinker import shrink
from harness.judging.cases.case import Case
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.hints.broken_promises import promise_advice
from harness.problem.model import Problem, ProgramPart
from harness.results.verdict import Verdict, verdict_of
from harness.settings.limits import MB, Limits

_SMALL_COUNT = 100
"""A case with no count above this is too small for its size to explain a crash."""
_SEARCH_SECONDS = 2
"""The time for finding a simpler input on which only the reference crashes."""


def reference_verdict(evaluator: Evaluator, input: bytes) -> Verdict | None:
    """Returns the first reference's verdict under the problem's limits, if it can run alone."""
    jury = evaluator.jury
    problem = jury.problem
    if problem.interactor or not problem.references:
        return None
    reference = problem.references[0]
    if not isinstance(reference, ProgramPart):
        return None
    runner = jury.runners[reference]
    limits = runner.program.allowed(problem.limits)
    return verdict_of(runner.cold(Job(input), limits), limits)


def is_limit_default(limits: Limits, verdict: Verdict) -> bool:
    """Whether the limit behind a TLE or an MLE is only our default."""
    if verdict is Verdict.MLE:
        return limits.memory_is_default
    return verdict is Verdict.TLE and limits.time_is_default


def default_limit_note(limits: Limits, verdict: Verdict, reference: Verdict | None) -> str:
    """Returns the note for a TLE or an MLE under a default limit."""
    if verdict is Verdict.MLE:
        limit = f"memory limit of {limits.memory_bytes / MB:,.0f} MB"
        flag = "--memory-limit"
    else:
        limit = f"time limit of {limits.cpu_seconds:g} s"
        flag = "--time-limit"
    reference_clause = ""
    if reference is verdict:
        reference_clause = ", and the reference exceeds it too on this input"
    return f"the {limit} is only a default{reference_clause}; give the problem's own with {flag}"


def crashes_the_reference(evaluator: Evaluator, case: Case) -> bool:
    return case.answer is None and reference_verdict(evaluator, case.input) is Verdict.RE


def shared_crash_note(problem: Problem) -> str:
    return f"the reference crashes on this input too; {promise_advice(problem)}"


def require_own_crash(evaluator: Evaluator, case: Case) -> None:
    """Raises ProblemFault if both programs crash on this case because it is likely illegal.

    The search blames a reference's crash on the case's size, if it has answered none so large. That
    is believable if the case is large, or if the reference also crashes on a simpler input that the
    submission survives, as one with a short array does. Otherwise both programs start to crash at
    the same small input, which suggests that the input is illegal.
    """
    jury = evaluator.jury
    spec = jury.problem.spec
    extent = jury.extent_of(case.input)
    if not spec or not extent:
        return
    is_large = any(extent[name][1] > _SMALL_COUNT for name in spec.size_names if name in extent)
    if is_large or _reference_crashes_earlier(evaluator, case.input):
        return
    try:
        jury.references.agreed_answers([case.input], cold=True)
    except ProblemFault as fault:
        message = f"{fault}\nthe submission crashes on this input too"
        raise ProblemFault(message, fault.input, fault.outputs) from None


def _reference_crashes_earlier(evaluator: Evaluator, input: bytes) -> bool:
    """Whether the shrinker finds a simpler input on which only the reference crashes."""
    jury = evaluator.jury
    assert jury.problem.spec

    def crashes_only_reference(candidate: bytes) -> bool | None:
        legal_input = jury.admit(candidate)
        if legal_input is None:
            return None
        if reference_verdict(evaluator, legal_input) is not Verdict.RE:
            return False
        run = evaluator.runner.cold(Job(legal_input))
        return verdict_of(run, evaluator.limits) is not Verdict.RE

    reduction = Reduction(input, crashes_only_reference, time.monotonic() + _SEARCH_SECONDS)
    shrink(jury.problem.spec.view(reduction))
    return reduction.best != input
