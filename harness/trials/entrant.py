"""Who takes part in a run, and on what terms."""

from dataclasses import dataclass, field
from pathlib import Path

from harness.effort import Budget
from harness.execution.build import BuildOptions
from harness.execution.languages import language_named, language_of
from harness.execution.sandbox import Sandbox
from harness.jury.stream import Stream
from harness.results import Result, Role
from harness.verdict import Verdict


@dataclass(frozen=True)
class Entrant:
    path: Path
    name: str
    role: Role = Role.SUBMISSION
    expected: frozenset[Verdict] = frozenset({Verdict.AC})
    language: str | None = None
    options: BuildOptions = field(default_factory=BuildOptions)

    @property
    def blank_result(self) -> Result:
        return Result(self.name, self.role, self.expected)

    @property
    def language_title(self) -> str:
        language = language_named(self.language) if self.language else language_of(self.path)
        return language.title if language else ""


@dataclass(frozen=True)
class Terms:
    """What is the same for all the entrants of a run."""

    stream: Stream
    budget: Budget
    sandbox: Sandbox | None = None
    warm: bool = True
    judging: bool = False
    """Fixed cases, as they are: nothing is shrunk or remembered, and each case is listed."""
    fresh: bool = False
    keep_going: bool = False
