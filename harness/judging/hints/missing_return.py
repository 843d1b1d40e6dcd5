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
_SANITIZER_REPORT = re.compile(
    r"^(?P<file>\S[^:\n]*):(?P<line>\d+):\d+: runtime error: execution reached the end of a value",
    re.MULTILINE,
)


def missing_return(program: Program, job: Job, run: Run, limits: Limits) -> str | None:
    """Returns a hint with the compiler's warning, if a missing `return` explains the failed run."""
    warnings = list(_WARNING.finditer(program.with_user_file_names(program.warnings)))
    if not warnings:
        return None

    # In C a missing `return` is legal until the caller uses the value, which no sanitizer sees.
    sanitized_run = None
    if program.language.name == "cpp":
        sanitized_run = _run_with("-fsanitize=return", program, job, limits)
    if sanitized_run:
        report = _SANITIZER_REPORT.search(
            program.with_user_file_names(sanitized_run.stderr.decode(errors="replace"))
        )
        if report is None:
            return None
        # The sanitizer names the function's first line, and the compiler its last.
        later_warnings = [
            warning
            for warning in warnings
            if warning["file"] == report["file"] and _line(warning) >= _line(report)
        ]
        warning = min(later_warnings, key=_line, default=warnings[0])
        return f"a function ends without its `return` on this input: {warning[0].strip()}"

    # Without the sanitizer, the only sign is that optimisation changes the result.
    unoptimised_run = _run_with("-O0", program, job, limits)
    if unoptimised_run is None or verdict_of(unoptimised_run, limits).is_blow_up:
        return None
    if (unoptimised_run.status, unoptimised_run.stdout) == (run.status, run.stdout):
        return None
    return f"it acts otherwise without -O2, and may lack a `return`: {warnings[0][0].strip()}"


def _run_with(flag: str, program: Program, job: Job, limits: Limits) -> Run | None:
    """Rebuilds with one more compiler flag, and runs the job. None if that does not build."""
    options = replace(program.options, flags=(*program.options.flags, flag))
    try:
        variant = build(program.source, options, program.builder)
    except (BuildFailed, MissingToolchain):
        return None
    return variant.run_once(job, limits)


def _line(place: re.Match[str]) -> int:
    return int(place["line"])
