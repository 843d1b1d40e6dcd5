"""CPython as a stand-in for PyPy, on which a schema's short runs take several times as long."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from harness.errors import UsageError
from harness.judging.cases.case import Case
from harness.judging.evaluation.submission import (
    BuiltSubmission,
    CompileError,
    RunOptions,
    Submission,
)
from harness.judging.jury.jury import Jury
from harness.results.stress import Counterexample


def on_cpython(
    submission: Submission, example: Counterexample, options: RunOptions, jury: Jury, scratch: Path
) -> BuiltSubmission | None:
    """Builds a PyPy program for CPython. Returns None unless it fails alike there, and as fast.

    Only the sieve uses it. A fix is proved on PyPy.
    """
    if example.found.verdict.is_costly or not example.whole:
        return None
    with suppress(CompileError, UsageError):
        for_cpython = replace(submission, language="python")
        built = BuiltSubmission(for_cpython, jury.problem, options, scratch)
        with built.evaluator(jury, options.stream) as evaluator:
            # PyPy's own time is the limit, so a program that needs its JIT times out.
            limits = built.limits.with_time(example.found.cpu_seconds, built.limits.wall_seconds)
            run = evaluator.cold(Case(example.input, None), limits).run
        is_same = (run.status, run.stdout) == (example.status, example.actual)
        if is_same and not run.timed_out and b"ModuleNotFoundError" not in run.stderr:
            return built
    return None
