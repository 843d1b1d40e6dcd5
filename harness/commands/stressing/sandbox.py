"""Chooses the sandbox for a run, and the files that it hides from submissions."""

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
    """Returns the sandbox for `--sandbox MODE`, or None, along with any warnings.

    It hides `private`, the problem's folder, the references and the interactor. A missing or weak
    sandbox is worth a warning only if `strangers` wrote the programs, as with a class's folder.
    """
    if mode == "off":
        return None, ()

    problem = built.problem
    hidden = list(private)
    if problem.root:
        hidden.append(problem.root)
    hidden.append(BUNDLED)
    for part in (*problem.references, problem.interactor):
        if isinstance(part, ProgramPart):
            hidden.append(part.path)

    try:
        sandbox = working_sandbox(built.scratch, hidden)
    except NoSandbox as reason:
        if mode == "require":
            raise UsageError(f"--sandbox require: {reason}; mend that, or use auto") from None
        if strangers:
            return None, (f"no sandbox, as {reason}: these programs can do all that you can",)
        return None, ()
    if strangers and not sandbox.caps_processes:
        return sandbox, ("the sandbox cannot cap the number of processes on this system",)
    return sandbox, ()
