"""The results of `stress` and `judge`, from which every report is rendered.

Start at the end: a `Report` has a `Result` for each program, which may have a `Counterexample`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from harness.errors import MissingToolchain, OjstressError, UsageError
from harness.results.dialogue import Dialogue
from harness.results.verdict import Verdict
from harness.settings.limits import MB, Limits
from harness.settings.options import Flag

KEPT_BYTES = MB
"""How much of an input or an output a result keeps. The saved file has all of the input."""


class Role(StrEnum):
    """Why a program is in a run."""

    SUBMISSION = "submission"
    REFERENCE = "reference"
    CONTENDER = "contender"
    KNOWN_WRONG = "known-wrong"


@dataclass(frozen=True, slots=True)
class CaseResult:
    """One case's verdict and costs."""

    number: int
    origin: str
    verdict: Verdict
    cpu_seconds: float
    peak_bytes: int
    share: float | None = None
    """The share of the case's marks, from 0 to 1, if a checker gave points."""
    points: float | None = None
    """The number in an ICPC checker's score.txt."""


@dataclass(frozen=True)
class GroupMark:
    """What a program has earned of one group's points."""

    name: str
    earned: float
    points: float


@dataclass(frozen=True)
class Marks:
    """How a program fared on every fixed case."""

    score: float
    """From 0 to 100. It has two decimals, and only full marks are 100."""
    verdicts: tuple[Verdict, ...]
    """A verdict for each of the report's `marked_cases`, in that order."""
    shares: Mapping[int, float]
    """The share earned on each case with partial marks, by the case's index."""
    groups: tuple[GroupMark, ...]

    @property
    def passed(self) -> int:
        return self.verdicts.count(Verdict.AC)


@dataclass(frozen=True)
class Diagnosis:
    """The known mistake that a program has, and what to change."""

    id: str
    text: str


@dataclass(frozen=True)
class HotLine:
    """A source line and its share of the work, including the library calls that it makes."""

    number: int
    share: float
    text: str


@dataclass(frozen=True)
class Growth:
    """How many times the work grows for each doubling of an input's size."""

    factor: float
    size_name: str
    """The size that was varied, such as "n"."""
    measured_from: int
    measured_to: int


@dataclass(frozen=True)
class CostProfile:
    """Why a case is slow, as far as that is known."""

    hot_lines: tuple[HotLine, ...] = ()
    growth: Growth | None = None
    description: tuple[str, ...] = ()
    """A few short lines that describe a large input, to be shown in its place."""
    made_by: str | None = None
    """An origin that gives just this input, as "gen path --seed 3 --size 25000" or "gen.py 17"."""


@dataclass(frozen=True)
class Passage:
    """The lines of an output around the place where it differs from another."""

    first_number: int
    lines: tuple[bytes, ...]
    """The lines. A long one is cut down to the part around that place."""
    marked_number: int
    """The line that differs. It is past the last if the output ends too soon."""


@dataclass(frozen=True)
class Mismatch:
    """Where a wrong output first differs from the answer."""

    expected: Passage
    actual: Passage


@dataclass(frozen=True)
class Counterexample:
    """An input on which a program fails, with all that is known about the failure."""

    input: bytes
    expected: bytes
    actual: bytes
    whole: bool
    """False if the input is cut to KEPT_BYTES."""
    found: CaseResult
    """The case that failed first, with the verdict and the costs of the input shown."""
    size: str
    original_size: str | None = None
    """The size before shrinking, if the input was shrunk."""
    difference: str | None = None
    ending: str = ""
    errors: tuple[str, ...] = ()
    """The useful end of the error output."""
    failed_runs: int = 1
    runs: int = 1
    facts: tuple[str, ...] = ()
    path: Path | None = None
    drawing: str | None = None
    picture: str | None = None
    """An SVG document."""
    answered: bool = True
    """False if no answer is known, so that `expected` means nothing."""
    status: int = 0
    """The exit code, or minus the signal that ended the program."""
    mismatch: Mismatch | None = None
    profile: CostProfile | None = None
    dialogue: Dialogue | None = None
    """The exchange with the interactor, if any. It is shown in place of the outputs."""


@dataclass(frozen=True)
class CostlyCase:
    """A case within the limits that costs far more than the rest."""

    input: bytes
    ratio: float
    cpu_seconds: float
    peak_bytes: int
    facts: tuple[str, ...]
    near_limit: bool = False
    """Whether it is reported for being close to a limit, and not for its ratio to the median."""
    profile: CostProfile | None = None


@dataclass(frozen=True)
class Doubt:
    """A reason to distrust a pass. The optional fields are set if a run has shown it."""

    text: str
    source_line: str | None = None
    meaning: str | None = None
    origin: str | None = None
    input: bytes | None = None
    """The input that showed it, if that is short enough to print."""


@dataclass(frozen=True)
class StageCost:
    """What one stage of a search spent. The investigation of a failure is no part of it."""

    name: str
    seconds: float
    cases: int


@dataclass(frozen=True)
class Fix:
    """A small edit, after which the program passes a fresh search."""

    line: int
    """The first line of the user's file that it changes."""
    diff: str
    """A unified diff of that file."""
    cases: int
    """How many cases the edited program passed."""
    doubts: tuple[Doubt, ...] = ()
    """Any doubts about the edited program's pass."""
    note: str | None = None
    """A remark on the diff, such as why `patch` will not take it."""


@dataclass(frozen=True)
class FixHint:
    """A line on which an edit mends `mended` of `failing` failing cases, but is no full fix."""

    line: int
    text: str
    """The user's line."""
    mended: int
    failing: int


@dataclass(frozen=True)
class FixSearch:
    """The result of a search for a fix."""

    fix: Fix | None = None
    hints: tuple[FixHint, ...] = ()
    edits: int = 0
    """How many edits were tried."""
    obstacle: str | None = None
    """A clause that says why nothing was searched."""


@dataclass(frozen=True)
class Result:
    """How one program fared."""

    submission: str
    role: Role = Role.SUBMISSION
    expected: frozenset[Verdict] = frozenset({Verdict.AC})
    language: str = ""
    limits: Limits | None = None
    verdict: Verdict | None = None
    """The verdict, or None if the program was not judged to the end."""
    error: str | None = None
    """Why it could not be judged."""
    error_kind: type[OjstressError] = UsageError
    cases: int = 0
    families: Mapping[str, int] = field(default_factory=dict)
    coverage: tuple[str, ...] = ()
    """For a pass: how far the cases reached, a sentence each."""
    main_coverage: tuple[str, ...] = ()
    """The sentences of `coverage` that a terminal shows."""
    doubts: tuple[Doubt, ...] = ()
    """For a pass: the reasons to distrust it."""
    stages: tuple[StageCost, ...] = ()
    found_by: str | None = None
    """The name of the stage that found the counterexample."""
    slowest: CaseResult | None = None
    case_results: tuple[CaseResult, ...] = ()
    """The failures that were counted and, for `judge` with one submission, the passes."""
    failures: int = 0
    counterexample: Counterexample | None = None
    diagnosis: Diagnosis | None = None
    fix_search: FixSearch | None = None
    """Set by `--fix`, for a failure with a counterexample."""
    compiler_said: tuple[str, ...] = ()
    costly: CostlyCase | None = None
    notes: tuple[str, ...] = ()
    advice: str | None = None
    """What to do instead, if the run was probably not the one that the user meant."""
    marks: Marks | None = None
    """Set by `judge --keep-going`, for a program that was judged to the end."""
    needs_time_limit: bool = False
    """It has no verdict, as it came near the least limit that its package's rule could give."""
    warm: bool = False
    seconds: float = 0

    @property
    def as_expected(self) -> bool:
        return self.verdict in self.expected

    @property
    def is_excused(self) -> bool:
        """Whether it is a known-wrong program that is skipped for lack of a compiler.

        This lets someone with only Python check a problem.
        """
        return self.role is Role.KNOWN_WRONG and issubclass(self.error_kind, MissingToolchain)

    @property
    def failed(self) -> bool:
        return self.verdict is not None and not self.as_expected

    @property
    def is_shown_wrong(self) -> bool:
        """Whether it is a user's program with a counterexample, which is what `--fix` needs."""
        return self.role is Role.SUBMISSION and self.failed and self.counterexample is not None


@dataclass(frozen=True)
class ProblemName:
    """What a report needs to know of the problem."""

    name: str
    root: Path | None = None
    flags: tuple[Flag, ...] = ()
    """The flags that select this problem, even if `test` found its parts without any."""


@dataclass(frozen=True)
class Taken:
    """The files and settings that `test` has found for a solution's problem."""

    solution: Path
    samples: tuple[Path, ...]
    """For each sample, the file that it is in."""
    folder: Path | None
    parts: tuple[str, ...]
    lacks_generator: bool
    lacks_reference: bool
    judge: str | None
    """The judge's title."""
    limits: Limits
    spec_to_draft: Path
    """The name under which a spec would be found."""
    statement: Path | None = None
    """A statement that lies beside the solution, if there is no spec."""


@dataclass(frozen=True)
class Draft:
    """A drafted spec, and what is left for the user to do."""

    text: str
    guesses: int
    unread: int = 0
    """How many sentences of the statement it did not use."""
    to_write: tuple[str, ...] = ()
    """A sentence for each program that the statement calls for, such as a checker."""
    options: tuple[str, ...] = ()
    """The flags that the statement calls for, each with its value."""


@dataclass(frozen=True)
class DefaultsUsed:
    """The settings in the user's defaults file that made a difference to a run."""

    path: Path
    settings: tuple[str, ...]


@dataclass(frozen=True)
class Report:
    """The results of `stress` or `judge`, and how the run went."""

    command: str
    problem: ProblemName | None
    seed: int | None = None
    results: tuple[Result, ...] = ()
    skipped: tuple[str, ...] = ()
    """The files in the given folders that are not programs."""
    warnings: tuple[str, ...] = ()
    sandboxed: bool = False
    interrupted: bool = False
    error: OjstressError | None = None
    flags: tuple[Flag, ...] = ()
    """The flags that the user gave about the problem and the submission."""
    defaults: DefaultsUsed | None = None
    marked_cases: tuple[str, ...] = ()
    """The names of the cases, if marks are given."""
    marked_groups: tuple[str | None, ...] = ()
    """The group of each of those cases."""

    @property
    def first_error(self) -> OjstressError | None:
        """The error that ended the run, or else the gravest that left a program unjudged."""
        errors = [
            result.error_kind(f"{result.submission}: {result.error}")
            for result in self.results
            if result.error and not result.is_excused
        ]
        # False sorts first, so any other error outranks a usage error.
        return self.error or min(errors, key=lambda e: isinstance(e, UsageError), default=None)
