"""What a command sets up before it runs anything: the jury, and the sandbox."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from harness.errors import UsageError
from harness.execution.isolation import NoSandbox, working_sandbox
from harness.execution.sandbox import Sandbox
from harness.folders import scratch_folder
from harness.jury.jury import Jury
from harness.jury.panel import Panel
from harness.problem.choice import BUNDLED
from harness.problem.model import Problem, ProgramPart


@contextmanager
def open_jury(problem: Problem, warm: bool = True, jobs: int = 1) -> Iterator[Jury]:
    with (
        scratch_folder() as scratch,
        closing(Jury(Panel.prepare(problem, scratch, warm, jobs))) as jury,
    ):
        yield jury


def sandbox_for(
    panel: Panel, mode: str, private: Iterable[Path], strangers: bool
) -> tuple[Sandbox | None, tuple[str, ...]]:
    """The sandbox, and warnings if `strangers` wrote the programs and it is not all it could be."""
    if mode == "off":
        return None, ()
    problem = panel.problem
    hidden = [
        *private,
        *([problem.root] if problem.root else []),
        BUNDLED,
        *(part.path for part in problem.references if isinstance(part, ProgramPart)),
    ]
    try:
        sandbox = working_sandbox(panel.scratch, hidden)
    except NoSandbox as reason:
        if mode == "require":
            raise UsageError(f"--sandbox require: {reason}; mend that, or use auto") from None
        warning = f"no sandbox, as {reason}: these programs can do all that you can"
        return None, (warning,) * strangers
    warning = "the sandbox cannot cap the number of processes on this system"
    return sandbox, (warning,) * (strangers and not sandbox.caps_processes)
