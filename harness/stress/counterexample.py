"""Builds the `Counterexample` that the reports show for a confirmed failure."""

from contextlib import suppress
from pathlib import Path

from harness.errors import ProblemFault
from harness.hooks import Renderer
from harness.judging.evaluation.submission import BuiltSubmission
from harness.judging.hints.mismatch import mismatch_of
from harness.judging.parts.hook_calls import guarded, to_hook
from harness.problem.model import Problem
from harness.results.stress import KEPT_BYTES, CaseResult, Counterexample
from harness.stress.confirmation import Failure
from harness.text import counted

_KEPT_FLOOD_BYTES = 1024
"""How much output is kept of a run that broke a limit."""
_COUNTED_BYTES = 100_000
"""The size of a longer input is given in bytes, and that of a shorter one in tokens."""


def counterexample(
    problem: Problem,
    built: BuiltSubmission,
    failure: Failure,
    original: bytes,
    found: CaseResult,
    path: Path | None,
    wants_picture: bool,
) -> Counterexample:
    """Describes a failure for the reports, with long texts cut short.

    `original` is the input before it was shrunk, and `path` is where the shrunk one is saved.
    """
    case, run, verdict, reason, *_ = failure.outcome
    is_whole = len(case.input) <= KEPT_BYTES
    kept_output_bytes = _KEPT_FLOOD_BYTES if verdict.is_costly else KEPT_BYTES

    size = _size_in_words(problem, case.input)
    original_size = None
    if original != case.input:
        original_size = _size_in_words(problem, original)
    errors = built.error_lines(run)
    mismatch = mismatch_of(problem, failure.outcome)

    drawing = picture = None
    if is_whole:
        drawing = _rendered_if_possible(problem.drawing, case.input)
        if wants_picture:
            picture = _rendered_if_possible(problem.picture, case.input)

    return Counterexample(
        input=case.input[:KEPT_BYTES],
        expected=(case.answer or b"")[:KEPT_BYTES],
        actual=run.stdout[:kept_output_bytes],
        whole=is_whole,
        found=found,
        size=size,
        original_size=original_size,
        difference=reason,
        ending=run.ending,
        errors=errors,
        answered=case.answer is not None,
        status=run.status,
        mismatch=mismatch,
        failed_runs=failure.failed_runs,
        runs=failure.runs,
        facts=failure.facts,
        path=path,
        dialogue=failure.outcome.dialogue,
        profile=failure.profile,
        drawing=drawing,
        picture=picture,
    )


def rendered(renderer: Renderer | None, input: bytes) -> str | None:
    """Returns what a drawing or picture hook makes of `input`, or None if there is no hook."""
    if renderer is None:
        return None
    with guarded("the drawing or picture hook", input):
        return str(renderer(to_hook(input)))


def _rendered_if_possible(renderer: Renderer | None, input: bytes) -> str | None:
    """As `rendered`, but a hook that fails gives None, so that the counterexample is not lost."""
    with suppress(ProblemFault):
        return rendered(renderer, input)
    return None


def _size_in_words(problem: Problem, input: bytes) -> str:
    if problem.size:
        with guarded("the size hook", input):
            return str(problem.size(to_hook(input)))
    if len(input) > _COUNTED_BYTES:
        return counted(len(input), "byte")
    return counted(len(input.split()), "token")
