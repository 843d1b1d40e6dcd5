"""Detects a C or C++ function that ends without its `return`.

The compiler warns of many functions that never get to their end. So a warning is passed on only if
a second build shows that it matters on the failing input.
"""

import re
from dataclasses import replace

from harness.errors import MissingToolchain
from harness.execution.build import Program, build
from harness.execution.builder import BuildFailed
from harness.execution.server import Job
from harness.results.verdict import Run, verdict_of
from harness.settings.limits import Limits

_WARNING = re.compile(
    r"^(?P<file>\S[^:\n]*):(?P<line>\d+):\d+: warning: "
    r"(?:no return statement in|control reaches end of|non-void .* does not return)[^\[\n]*",
    re.MULTILINE,
)
_REACHED = re.compile(
    r"^(?P<file>\S[^:\n]*):(?P<line>\d+):\d+: runtime error: execution reached the end of a value",
    re.MULTILINE,
)


def missing_return(program: Program, job: Job, run: Run, limits: Limits) -> str | None:
    """Returns a hint with the compiler's warning, if a missing `return` explains the failed run."""
    warnings = list(_WARNING.finditer(program.with_user_file_names(program.warnings)))
    if not warnings:
        return None

    # In C the flaw is to use the value, which no sanitizer sees.
    checked = None
    if program.language.name == "cpp":
        checked = _run_with("-fsanitize=return", program, job, limits)
    if checked:
        reached = _REACHED.search(
            program.with_user_file_names(checked.stderr.decode(errors="replace"))
        )
        if reached is None:
            return None
        # The sanitizer names the function's first line, and the compiler its last.
        later = [w for w in warnings if w["file"] == reached["file"] and _line(w) >= _line(reached)]
        warning = min(later, key=_line, default=warnings[0])
        return f"a function ends without its `return` on this input: {warning[0].strip()}"

    # Without the sanitizer, the only sign is that optimisation changes the result.
    plain = _run_with("-O0", program, job, limits)
    if plain is None or verdict_of(plain, limits).is_blow_up:
        return None
    if (plain.status, plain.stdout) == (run.status, run.stdout):
        return None
    return f"it acts otherwise without -O2, and may lack a `return`: {warnings[0][0].strip()}"


def _run_with(flag: str, program: Program, job: Job, limits: Limits) -> Run | None:
    """Rebuilds with one more compiler flag, and runs the job. None if that does not build."""
    options = replace(program.options, flags=(*program.options.flags, flag))
    try:
        other = build(program.source, options, program.builder)
    except (BuildFailed, MissingToolchain):
        return None
    return other.run_once(job, limits)


def _line(place: re.Match[str]) -> int:
    return int(place["line"])
