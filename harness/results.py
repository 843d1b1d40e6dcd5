"""What a run found. Every report is drawn from this alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from harness.errors import MissingToolchain, OjstressError, UsageError
from harness.limits import MB, Limits
from harness.problem.model import Problem
from harness.verdict import Verdict

KEPT_BYTES = MB
"""How much of an input or an output a result keeps. The saved file has all of the input."""


class Role(StrEnum):
    SUBMISSION = "submission"
    REFERENCE = "reference"
    CONTENDER = "contender"
    KNOWN_WRONG = "known-wrong"


@dataclass(frozen=True, slots=True)
class CaseResult:
    number: int
    origin: str
    verdict: Verdict
    cpu_seconds: float
    peak_bytes: int


@dataclass(frozen=True)
class Diagnosis:
    id: str
    text: str


@dataclass(frozen=True)
class Counterexample:
    input: bytes
    expected: bytes
    actual: bytes
    whole: bool
    """False if the input is cut to KEPT_BYTES."""
    found: CaseResult
    """The case that failed first, with the verdict and the costs of the input shown."""
    size: str
    original_size: str | None = None
    """Set if the input was shrunk."""
    difference: str | None = None
    ending: str = ""
    errors: tuple[str, ...] = ()
    """The useful end of the error output."""
    failed_runs: int = 1
    runs: int = 1
    facts: tuple[str, ...] = ()
    path: Path | None = None


@dataclass(frozen=True)
class CostlyCase:
    """A case within the limits that costs far more than the rest."""

    input: bytes
    ratio: float
    cpu_seconds: float
    peak_bytes: int
    facts: tuple[str, ...]


@dataclass(frozen=True)
class Result:
    submission: str
    role: Role = Role.SUBMISSION
    expected: frozenset[Verdict] = frozenset({Verdict.AC})
    language: str = ""
    limits: Limits | None = None
    verdict: Verdict | None = None
    """None if it was not judged to the end."""
    error: str | None = None
    """Why it could not be judged."""
    error_kind: type[OjstressError] = UsageError
    cases: int = 0
    families: Mapping[str, int] = field(default_factory=dict)
    slowest: CaseResult | None = None
    case_results: tuple[CaseResult, ...] = ()
    """The failures that were counted and, for `judge` with one submission, the passes."""
    failures: int = 0
    counterexample: Counterexample | None = None
    diagnosis: Diagnosis | None = None
    compiler_said: tuple[str, ...] = ()
    costly: CostlyCase | None = None
    notes: tuple[str, ...] = ()
    warm: bool = False
    seconds: float = 0
    build_seconds: float = 0
    cold_run_seconds: float = 0
    """With `build_seconds`, the time that was the program's own and not our overhead."""

    @property
    def as_expected(self) -> bool:
        return self.verdict in self.expected

    @property
    def is_excused(self) -> bool:
        """Someone with only Python can still check a problem: its other programs are skipped."""
        return self.role is Role.KNOWN_WRONG and issubclass(self.error_kind, MissingToolchain)

    @property
    def failed(self) -> bool:
        return self.verdict is not None and not self.as_expected


@dataclass(frozen=True)
class Report:
    command: str
    problem: Problem | None
    seed: int | None = None
    results: tuple[Result, ...] = ()
    skipped: tuple[str, ...] = ()
    """The files in the given folders that are not programs."""
    warnings: tuple[str, ...] = ()
    sandboxed: bool = False
    interrupted: bool = False
    error: OjstressError | None = None
    replay_flags: tuple[str, ...] = ()
    """What `judge` must be given, to run a saved case in the same way."""

    @property
    def first_error(self) -> OjstressError | None:
        """What ended the run, or else the gravest thing that kept a program from being judged."""
        errors = [
            result.error_kind(f"{result.submission}: {result.error}")
            for result in self.results
            if result.error and not result.is_excused
        ]
        return self.error or min(errors, key=lambda e: isinstance(e, UsageError), default=None)
