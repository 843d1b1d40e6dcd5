"""Hints that hold for any problem, from a failing program's source and its last words."""

import re

from harness.bench import Bench, Observation
from harness.execution.build import Program
from harness.problem.model import ProgramPart
from harness.symptoms import file_hint, sanitizer_line
from harness.verdict import Verdict

_MISSING_MODULE = re.compile("ModuleNotFoundError|Cannot find module")
_CANNOT_EXECUTE = (126, 127)


def hints_for(bench: Bench, failure: Observation) -> list[str]:
    program, run = bench.runner.program, failure.run
    stderr = program.in_users_words(run.stderr.decode(errors="replace"))
    source = program.source
    printed_answer = bool(run.stdout.strip()) and not bench.jury.problem.comparison.difference(
        run.stdout, failure.case.answer
    )
    crashed = failure.verdict is Verdict.RE
    hints = [
        sanitizer_line(stderr, source.path.name, source.text),
        _file_hint(program, stderr),
    ]
    for part in bench.jury.problem.references:
        if isinstance(part, ProgramPart) and (
            hint := _file_hint(bench.jury.panel.runnables[part].program, "")
        ):
            hints.append(f"the reference {part.name} may be the one at fault: {hint}")
    if failure.verdict is Verdict.WA and not failure.case.answer.strip():
        hints.append("the expected answer is empty: check that the reference prints one")
    if crashed and _MISSING_MODULE.search(stderr):
        hints.append("as on a judge, only this one file is run: paste in what it imports")
    if crashed and printed_answer:
        hints.append(f"it printed the right answer, and then ended with {run.ending}")
    if crashed and run.status < 0 and program.language.sanitizable and not program.sanitized:
        hints.append("--sanitize may find the line at fault")
    if run.status in _CANNOT_EXECUTE and program.workshop.sandbox and not source.text:
        hints.append("the sandbox hides the files beside it; if it needs them, use --sandbox off")
    return [hint for hint in hints if hint]


def _file_hint(program: Program, stderr: str) -> str | None:
    compiled = b"".join(path.read_bytes() for path in program.folder.glob("*.o"))
    return file_hint(program.source.text, stderr, compiled)
