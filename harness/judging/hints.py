"""Hints that hold for any problem, from a failing program's source and its error output."""

import re

from harness.error_output import file_hint, sanitizer_line
from harness.execution.build import Program
from harness.execution.languages import judges
from harness.judging.case import Outcome
from harness.judging.case_files import file_notes
from harness.judging.evaluator import Evaluator
from harness.judging.flushing import deadlock_hint
from harness.problem.comparison import Comparison
from harness.problem.model import ProgramPart
from harness.verdict import Verdict

_MISSING_MODULE = re.compile(r"^(?:ModuleNotFoundError: |Error: Cannot find module )", re.MULTILINE)
_USUAL_TOLERANCE = 1e-4
_CANNOT_EXECUTE = (126, 127)


def hints_for(evaluator: Evaluator, failure: Outcome) -> list[str]:
    program, run = evaluator.runner.program, failure.run
    stderr = program.in_users_words(run.stderr.decode(errors="replace"))
    source, problem = program.source, evaluator.jury.problem
    answer = None if problem.interactor else failure.case.answer
    differs = problem.comparison.difference
    printed_answer = answer is not None and run.stdout.strip() and not differs(run.stdout, answer)
    crashed = failure.verdict is Verdict.RE
    hints = [
        deadlock_hint(failure.dialogue, program.language.name) if failure.dialogue else None,
        sanitizer_line(stderr, source.path.name, source.text),
        _file_hint(program, stderr),
    ]
    for part in problem.references:
        if isinstance(part, ProgramPart) and (
            hint := _file_hint(evaluator.jury.built.runnables[part].program, "")
        ):
            hints.append(f"the reference {part.name} may be the one at fault: {hint}")
    if failure.verdict is Verdict.WA and answer is not None and not answer.strip():
        hints.append("the expected answer is empty: check that the reference prints one")
    if failure.verdict is Verdict.WA and answer is not None and not problem.checker:
        hints.append(_comparison_hint(problem.comparison, run.stdout, answer))
    if failure.verdict is Verdict.TLE:
        hints.append(judges()[program.options.judge].speed_hint(program.language))
    if crashed and _MISSING_MODULE.search(stderr):
        hints.append(
            "a module is missing: name its folder with --include DIR, "
            "or paste it in, as a judge takes one file"
        )
    if crashed and printed_answer:
        hints.append(f"it printed the right answer, and then ended with {run.ending}")
    if crashed and run.status < 0 and program.language.sanitizable and not program.sanitized:
        hints.append("--sanitize may find the line at fault")
    if run.status in _CANNOT_EXECUTE and program.builder.sandbox and not source.text:
        hints.append("the sandbox hides the files beside it; if it needs them, use --sandbox off")
    if fixed := evaluator.stream.fixed_case(failure.case):
        hints += file_notes(problem, fixed)
    return [hint for hint in hints if hint]


def _comparison_hint(comparison: Comparison, output: bytes, answer: bytes) -> str | None:
    """For an output that a common, more lenient rule would accept."""
    if comparison.only_case_differs(output, answer):
        return "only upper and lower case differ; if the judge allows that, add --ignore-case"
    # Whole numbers that are close are simply wrong.
    if comparison.tolerance or b"." not in answer or not Comparison().difference(output, answer):
        return None
    if not Comparison(tolerance=_USUAL_TOLERANCE).difference(output, answer):
        return "the numbers are close; if the judge allows an error, add --tolerance 1e-6 or such"
    return None


def _file_hint(program: Program, stderr: str) -> str | None:
    compiled = b"".join(path.read_bytes() for path in program.folder.glob("*.o"))
    return file_hint(program.source.text, stderr, compiled)
