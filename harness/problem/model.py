"""`Problem` and the types that it is made of: plain data, which every reader produces."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from harness import hooks
from harness.problem.comparison import Comparison
from harness.problem.draft_marks import Mark
from harness.results.verdict import Verdict
from harness.rng import Rng
from harness.settings.limits import MB, Limits
from harness.settings.named_files import STANDARD_STREAMS, NamedFiles

if TYPE_CHECKING:
    from harness.inputs.spec import Ranges, Spec

DEFAULT_LIMITS = Limits(2, 256 * MB, time_is_default=True, memory_is_default=True)
"""The limits of a problem that states none."""
FULL_SCORE = 100
"""Scores are percentages."""


@dataclass(frozen=True)
class ProgramPart:
    """A program that belongs to a problem, such as its checker or a reference."""

    path: Path
    language: str | None = None
    flags: tuple[str, ...] = ()
    """Extra flags for the compiler."""
    arguments: tuple[str, ...] = ()
    """Arguments for each run: before a generator's seed, or after a checker's files.

    An interactor gets them as a checker does.
    """
    convention: str = "testlib"
    """How a validator, checker or interactor is called and answers: a key of CONVENTIONS."""
    seed_on_stdin: bool = False
    """Set for a generator that cannot take one more argument. A wrapper then reads the seed."""
    original: Path | None = None
    """Its place in the problem's folder, if `path` is a copy with constants filled in."""

    @property
    def home(self) -> Path:
        """Its path in the problem's folder, even if it is run from a copy."""
        return self.original or self.path

    @property
    def name(self) -> str:
        return self.path.name


@dataclass(frozen=True)
class HookPart:
    """A Python function that stands in for one of a problem's programs."""

    name: str
    function: Callable[..., Any]


Part = ProgramPart | HookPart


@dataclass(frozen=True)
class Generator:
    """One family of cases."""

    name: str
    description: str
    part: Part
    weight: int = 1
    count: int | None = None
    """If set, the family has only so many cases, and its seeds are their positions from 0."""
    large: bool = False
    """Whether its cases are near the limits, so that a slow reference may not answer them."""
    sized: Callable[..., bytes] | None = None
    """Takes a seed and a size, and returns a case of about that size."""
    measured: Callable[..., tuple[bytes, "Ranges"]] | None = None
    """Takes a seed and a size or None, and returns a spec's case with the range of each name."""
    mutate: Callable[[int, str, Rng], str] | None = None
    """Takes a seed and changes to its recipe, and returns those changes with one more."""
    changes: str = ""
    """The changes to the recipe of a spec's large family, as `gen --recipe` takes them."""
    from_spec: bool = False
    """Whether it was made from the problem's spec, so that its cases obey that."""
    may_repeat: bool = False
    """Whether it may ignore its seed, so that making the same case each time is no fault."""
    is_offered: bool = True
    """False if it means nothing for the problem's spec. It is then used only when it is named."""

    def changed(self, changes: str) -> "Generator":
        """Returns this large family of a spec, with `changes` to its recipe."""
        if not changes:
            return self
        assert self.sized and self.measured
        generate = partial(self.sized, changes=changes)
        measured = partial(self.measured, changes=changes)
        part = HookPart(self.name, generate)
        return replace(self, part=part, sized=generate, measured=measured, changes=changes)


@dataclass(frozen=True)
class InlineText:
    """An input or an answer that has no file to itself, such as one in CPH's JSON."""

    name: str
    """Where it is from, for messages."""
    data: bytes = field(repr=False)

    def __str__(self) -> str:
        return self.name


class Aggregation(Enum):
    """How a group's points follow from those of its cases, and of the groups below it."""

    MIN = auto()
    MAX = auto()
    SUM = auto()
    AVERAGE = auto()
    PASS_FAIL = auto()
    """All of the group's points or none."""

    def of(self, points: Sequence[float]) -> float:
        """Combines the members' points. PASS_FAIL takes the least, as MIN does."""
        if self is Aggregation.SUM:
            return math.fsum(points)
        if self is Aggregation.AVERAGE:
            return math.fsum(points) / len(points)
        if self is Aggregation.MAX:
            return max(points)
        return min(points)


class Acceptance(Enum):
    """Which of a group's members must be accepted for the group to be."""

    ALL = auto()
    ANY = auto()
    ALWAYS = auto()


class ScoreFile(Enum):
    """How the number in an ICPC checker's score.txt becomes a case's points."""

    SHARE_OF_ANSWER = auto()
    """It is measured against what the answer itself earns."""
    UP_TO_CASE_POINTS = auto()
    """It is the case's score, and more than the case is worth is the checker's fault."""
    ANY_POINTS = auto()
    """It is the case's score."""


@dataclass(frozen=True)
class Group:
    """A subtask: fixed cases, and perhaps other groups, that are scored together."""

    name: str
    points: float
    """The most that the group can earn."""
    aggregation: Aggregation = Aggregation.MIN
    case_points: float | None = None
    """What an accepted case brings to the aggregation, if not `points`."""
    failed_case_points: float = 0
    score_file: ScoreFile = ScoreFile.SHARE_OF_ANSWER
    parent: str | None = None
    requires: tuple[str, ...] = ()
    """The groups that must be accepted for this one to earn anything."""
    acceptance: Acceptance = Acceptance.ALL
    needs_acceptance: bool = False
    """Whether it earns nothing unless it is accepted itself."""
    stops_at_failure: bool = False
    """Whether the members after the first that fails are left out of its points."""
    patterns: tuple[str, ...] = ()
    """Globs for the names of its cases. A new case joins it if its name matches one."""
    rules: str = ""
    """Further lines of the problem's spec, which its cases must obey too."""
    rule_places: tuple[str, ...] = ()
    """The file and the line that each of those is written on."""

    @property
    def is_all_or_nothing(self) -> bool:
        """Whether one case that earns nothing loses the whole group."""
        takes_the_worst = self.aggregation in (Aggregation.MIN, Aggregation.PASS_FAIL)
        return takes_the_worst and self.acceptance is Acceptance.ALL and not self.failed_case_points

    @property
    def points_of_case(self) -> float:
        if self.case_points is None:
            return self.points
        return self.case_points


@dataclass(frozen=True)
class FixedCase:
    """A case that is the same in every run."""

    name: str
    source: Path | InlineText | ProgramPart
    """The input, or a program that prints it."""
    answer: Path | InlineText | None = None
    users: bool = False
    """Whether the user named it on the command line, so that its faults are not the problem's."""
    group: str | None = None
    """The name of its Group."""
    sample: bool = False
    """Whether the statement shows it."""
    official: bool = False
    """Whether a judge uses it as it is. Nothing is then mended, and its answer is final.

    It outranks the references.
    """
    validators: tuple[ProgramPart, ...] = ()
    """The problem's validators, with this case's arguments."""
    checker_arguments: tuple[str, ...] | None = None
    """If set, they replace the arguments of the problem's checker, or of ICPC's default one."""


@dataclass(frozen=True)
class Expectation:
    """The verdicts that a solution must get on the fixed cases."""

    required: frozenset[Verdict]
    """At least one case gets one of these."""
    permitted: frozenset[Verdict]
    """No case gets any other."""
    cases: frozenset[str] | None = None
    """The names of the cases that it applies to. None for all."""
    until_met: bool = False
    """Whether the cases after the first with a required verdict are ignored."""
    or_fewer_points: bool = False
    """Whether an accepted output with less than full marks meets the requirement too."""
    points: tuple[float, float] | None = None
    """The (min, max) that the solution may earn on all cases, in the package's own points."""


@dataclass(frozen=True)
class TimeLimitRule:
    """A time limit that is a multiple of what the slowest of some solutions takes."""

    solutions: Mapping[ProgramPart, frozenset[str]]
    """The solutions to time, each with the names of the cases that count."""
    factor: float
    step_seconds: float
    """The limit is rounded up to a multiple of this."""
    package: "Problem | None" = None
    """The problem with the cases and the limits to time them by, if those have been replaced."""


@dataclass(frozen=True)
class KnownWrong:
    """A solution that must fail, with one of these verdicts."""

    part: ProgramPart
    verdicts: frozenset[Verdict]
    sanitize: bool = False
    expectations: tuple[Expectation, ...] = ()
    """What its package promises of it, case by case."""


@dataclass(frozen=True)
class Problem:
    """A problem's limits, programs, cases and hooks, whichever folder or flags it came from."""

    name: str
    identity: str
    """A key for caches and saved failures, which stays the same from run to run."""
    root: Path | None = None
    limits: Limits = DEFAULT_LIMITS
    reference_seconds: float | None = None
    comparison: Comparison = field(default_factory=Comparison)
    time_limit_rule: TimeLimitRule | None = None
    """If set, the time in `limits` only stands in until the rule has been applied."""
    judge: str | None = None
    """The profile that gives compiler flags and allowances, if the problem implies one."""
    files: NamedFiles = STANDARD_STREAMS
    """Where solutions and references find their input, and put their output."""
    is_package: bool = False
    """Whether its folder is in another tool's format, so that we keep no files there."""
    unchecked: tuple[str, ...] = ()
    """Notes on what the problem holds or promises that `verify` does not check."""
    warnings: tuple[str, ...] = ()
    """Notes on what was skipped when it was read, or cannot be honoured."""

    references: tuple[Part, ...] = ()
    oracle: Part | None = None
    """Answers the bulk of the cases in place of the references, which still confirm failures."""
    generators: tuple[Generator, ...] = ()
    validators: tuple[Part, ...] = ()
    """An input is valid if all of them say so."""
    completer: Part | None = None
    """Finishes each input that the spec makes or that is edited, before it is validated."""
    checker: Part | None = None
    interactor: ProgramPart | None = None
    spec: "Spec | None" = None
    """The input's exact format."""
    draft_marks: tuple[Mark, ...] = ()
    """The lines of the spec that a draft has marked."""
    include: tuple[Path, ...] = ()

    corpus: tuple[FixedCase, ...] = ()
    groups: tuple[Group, ...] = ()
    corpus_folder: Path | None = None
    """The folder where the corpus's recipe is, or would be."""
    accepted: tuple[ProgramPart, ...] = ()
    """The right solutions that are not references."""
    known_wrong: tuple[KnownWrong, ...] = ()
    expected_scores: Mapping[Path, float] = field(default_factory=dict)
    """The score from 0 to 100 that a solution states for itself, by its part's `path`."""

    shrinker: hooks.Shrinker | None = None
    mutator: hooks.Mutator | None = None
    mistakes: Sequence[hooks.Mistake] = ()
    explainer: hooks.Explainer | None = None
    drawing: hooks.Renderer | None = None
    picture: hooks.Renderer | None = None
    size: hooks.Sizer | None = None

    @property
    def solution_files(self) -> NamedFiles:
        """The files that solutions read and write. With an interactor, there are none."""
        if self.interactor:
            return STANDARD_STREAMS
        return self.files

    @property
    def is_validated(self) -> bool:
        """Whether a spec or a validator can check an input, so that edited ones can be used."""
        return bool(self.spec or self.validators)

    @property
    def has_accepted_references(self) -> bool:
        """Whether the references are a package's own solutions, and so are no brute force."""
        paths = [part.home for part in self.references if isinstance(part, ProgramPart)]
        are_its_own = all(self.root and path.is_relative_to(self.root) for path in paths)
        return self.is_package and are_its_own

    @property
    def sets_cases_aside(self) -> bool:
        """Whether a search goes on past a case on which the references crash or disagree.

        A package's solutions have met only its own tests, so a spec often finds a flaw in one.
        """
        return bool(self.spec and self.has_accepted_references and len(self.references) > 1)

    def with_rule(self, comparison: Comparison, checker: Part | None) -> "Problem":
        """Returns a copy that judges outputs in another way, on all its cases."""
        corpus = tuple(replace(case, checker_arguments=None) for case in self.corpus)
        return replace(self, comparison=comparison, checker=checker, corpus=corpus)

    def for_judging(self) -> "Problem":
        """Returns a copy without the parts that the fixed cases do not need, to save builds."""
        corpus = tuple(replace(case, validators=()) for case in self.corpus)
        problem = replace(self, corpus=corpus, generators=(), completer=None)
        needs_none = self.interactor and not self.checker
        if all(case.official and (case.answer or needs_none) for case in corpus):
            return replace(problem, references=(), oracle=None, validators=())
        return problem

    def has_validators_of(self, case: FixedCase) -> bool:
        """Whether the case's validators are still the problem's, and not replaced by the user."""
        return {part.name for part in case.validators} == {part.name for part in self.validators}

    def name_of(self, part: Part) -> str:
        """Returns a part's path within the problem's folder, or else its bare name."""
        if isinstance(part, ProgramPart) and self.root and part.home.is_relative_to(self.root):
            return str(part.home.relative_to(self.root))
        return part.name

    def without_solvers(self) -> "Problem":
        """Returns a copy for work that needs no answers, and so should not wait for builds."""
        return replace(self, references=(), oracle=None, checker=None, interactor=None, corpus=())
