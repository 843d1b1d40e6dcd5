"""What one tool's file says, in the same form for all tools."""

from dataclasses import dataclass
from pathlib import Path

from harness.problem.comparison import Comparison
from harness.problem.model import FixedCase, InlineText
from harness.problem.statement import Statement
from harness.settings.limits import Limits
from harness.text import as_bytes


@dataclass(frozen=True)
class ToolFile:
    """Samples and rules. None stands for what the file does not say."""

    path: Path
    cases: tuple[FixedCase, ...] = ()
    statement: Statement | None = None
    comparison: Comparison | None = None
    checker: Path | None = None
    """CPH's, as its file names it."""
    unknown_judge: str | None = None
    """A way to judge outputs that the file asks for, and that we do not have."""
    default_limits: Limits | None = None
    """What the tool fills in when it does not know the problem."""
    warnings: tuple[str, ...] = ()


def inline_case(path: Path, name: str, input: str, answer: str | None) -> FixedCase:
    """A sample whose text is in the file at `path`."""
    stored = None
    if answer is not None:
        stored = InlineText(f"the output of {name} in {path}", as_bytes(answer))
    source = InlineText(f"the input of {name} in {path}", as_bytes(input))
    return FixedCase(name, source, stored, users=True, sample=True)
