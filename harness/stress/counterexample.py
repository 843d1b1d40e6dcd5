"""Describing a confirmed failure, or a case that comes near to one, for the reports."""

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
_COUNTED_BYTES = 100_000


def counterexample(
    problem: Problem,
    built: BuiltSubmission,
    failure: Failure,
    original: bytes,
    found: CaseResult,
    path: Path | None,
    pictured: bool,
) -> Counterexample:
    """`original` is the input before it was shrunk, and `path` is where the shrunk one is saved."""
    case, run, verdict, reason, *_ = failure.outcome
    whole = len(case.input) <= KEPT_BYTES
    return Counterexample(
        input=case.input[:KEPT_BYTES],
        expected=(case.answer or b"")[:KEPT_BYTES],
        actual=run.stdout[: _KEPT_FLOOD_BYTES if verdict.is_costly else KEPT_BYTES],
        whole=whole,
        found=found,
        size=_size(problem, case.input),
        original_size=None if original == case.input else _size(problem, original),
        difference=reason,
        ending=run.ending,
        errors=built.error_lines(run),
        answered=case.answer is not None,
        status=run.status,
        mismatch=mismatch_of(problem, failure.outcome),
        failed_runs=failure.failed_runs,
        runs=failure.runs,
        facts=failure.facts,
        path=path,
        dialogue=failure.outcome.dialogue,
        profile=failure.profile,
        drawing=_rendered_if_possible(problem.drawing, case.input) if whole else None,
        picture=_rendered_if_possible(problem.picture, case.input) if whole and pictured else None,
    )


def rendered(renderer: Renderer | None, input: bytes) -> str | None:
    if renderer is None:
        return None
    with guarded("the drawing or picture hook", input):
        return str(renderer(to_hook(input)))


def _rendered_if_possible(renderer: Renderer | None, input: bytes) -> str | None:
    """A hook that breaks costs only its drawing, not the counterexample."""
    with suppress(ProblemFault):
        return rendered(renderer, input)
    return None


def _size(problem: Problem, input: bytes) -> str:
    if problem.size:
        with guarded("the size hook", input):
            return str(problem.size(to_hook(input)))
    if len(input) > _COUNTED_BYTES:
        return counted(len(input), "byte")
    return counted(len(input.split()), "token")
