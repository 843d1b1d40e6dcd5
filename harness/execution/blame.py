"""Checks that a failed run was the program's fault, and not the machine's."""

from contextlib import suppress

from harness.errors import UsageError
from harness.execution.build import Program, run_empty_program
from harness.execution.builder import BuildFailed
from harness.execution.server import Refused
from harness.results.verdict import Run, Verdict, verdict_of
from harness.settings.limits import Limits
from harness.system.inherited import limit_behind_run, limits_in_force

# The machine is blamed only if an empty program fails this many times in a row.
_EMPTY_PROGRAM_TRIES = 3
# How much of the empty program's error output a message quotes.
_QUOTED_CHARACTERS = 200


def check_blame(program: Program, limits: Limits, run: Run, first_case: bool) -> None:
    """Raises UsageError if a cold run that failed, in any way, proves nothing about `program`.

    That is so if a limit inherited from the caller may have stopped it, or if it crashed or ran
    out of time on its `first_case` and so does a program that does nothing.
    """
    path = program.source.path
    verdict = verdict_of(run, limits)
    if limit := limit_behind_run(run, limits, program.environment.stack_bytes(limits)):
        raise UsageError(f"{path}: cannot be judged under {limit}")
    if not (first_case and verdict in (Verdict.RE, Verdict.TLE) and program.language.sample):
        return

    # Flags may name code that needs the real program, and then there is nothing to compare.
    with suppress(BuildFailed, Refused):
        for _ in range(_EMPTY_PROGRAM_TRIES):
            empty = run_empty_program(program.source, program.options, program.builder, limits)
            if verdict_of(empty, limits) is Verdict.AC:
                return
        raise UsageError(
            f"{path}: cannot be judged, as even an empty {program.language.title} program "
            + _describe_failure(program, empty, limits)
        )


def _describe_failure(program: Program, run: Run, limits: Limits) -> str:
    """Says how an empty program failed and what to do, as the end of a sentence."""
    verdict = verdict_of(run, limits)
    if verdict is Verdict.TLE:
        what, fix = f"takes more than {limits.cpu_seconds:g} s here", "raise --time-limit"
    elif verdict is Verdict.MLE:
        what, fix = "runs out of memory here", "raise --memory-limit"
    else:
        output = (run.stderr or run.stdout).decode(errors="replace")
        excerpt = " ".join(output.split())[:_QUOTED_CHARACTERS]
        what = f"fails here ({excerpt or run.ending})"
        fixes = []
        if program.options.flags:
            fixes.append("check --cflags")
        if program.builder.sandbox:
            fixes.append("try --sandbox off")
        fix = ", or ".join([*fixes, "check the --memory-limit", program.language.install])

    limit = limits_in_force()
    if limit:
        return f"{what} under {limit}"
    return f"{what}; {fix}"
