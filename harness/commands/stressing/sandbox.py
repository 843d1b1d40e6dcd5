"""Choosing the sandbox for a run, and what it hides."""

from collections.abc import Iterable
from pathlib import Path

from harness.errors import UsageError
from harness.execution.sandbox import Sandbox
from harness.execution.sandbox_probe import NoSandbox, working_sandbox
from harness.judging.jury.built_problem import BuiltProblem
from harness.problem.loading import BUNDLED
from harness.problem.model import ProgramPart


def sandbox_for(
    built: BuiltProblem, mode: str, private: Iterable[Path], strangers: bool
) -> tuple[Sandbox | None, tuple[str, ...]]:
    """The sandbox, and warnings if `strangers` wrote the programs and it is not all it could be."""
    if mode == "off":
        return None, ()
    problem = built.problem
    hidden = [
        *private,
        *([problem.root] if problem.root else []),
        BUNDLED,
        *(
            part.path
            for part in (*problem.references, problem.interactor)
            if isinstance(part, ProgramPart)
        ),
    ]
    try:
        sandbox = working_sandbox(built.scratch, hidden)
    except NoSandbox as reason:
        if mode == "require":
            raise UsageError(f"--sandbox require: {reason}; mend that, or use auto") from None
        warning = f"no sandbox, as {reason}: these programs can do all that you can"
        return None, (warning,) * strangers
    warning = "the sandbox cannot cap the number of processes on this system"
    return sandbox, (warning,) * (strangers and not sandbox.caps_processes)
