"""`ToolFile`, the common form in which each tool's reader returns what it has read."""

from dataclasses import dataclass
from pathlib import Path

from harness.problem.comparison import Comparison
from harness.problem.model import FixedCase, InlineText
from harness.problem.statement import Statement
from harness.settings.limits import Limits
from harness.text import as_bytes


@dataclass(frozen=True)
class ToolFile:
    """The samples and rules in one tool's file. None stands for what the file does not say."""

    path: Path
    cases: tuple[FixedCase, ...] = ()
    statement: Statement | None = None
    comparison: Comparison | None = None
    checker: Path | None = None
    """The checker's path, as a CPH file gives it."""
    unknown_judge: str | None = None
    """Describes a way of judging outputs that the file asks for, and that ojstress lacks."""
    default_limits: Limits | None = None
    """Set if the file's limits are only what the tool fills in for an unknown problem."""
    warnings: tuple[str, ...] = ()


def inline_case(path: Path, name: str, input: str, answer: str | None) -> FixedCase:
    """Returns a sample whose text is embedded in the file at `path`."""
    stored = None
    if answer is not None:
        stored = InlineText(f"the output of {name} in {path}", as_bytes(answer))
    source = InlineText(f"the input of {name} in {path}", as_bytes(input))
    return FixedCase(name, source, stored, users=True, sample=True)
