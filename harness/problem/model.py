"""A problem: its limits, and where its parts are."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from harness import hooks
from harness.limits import MB, Limits
from harness.problem.comparison import Comparison
from harness.verdict import Verdict

DEFAULT_LIMITS = Limits(2, 256 * MB)


@dataclass(frozen=True)
class ProgramPart:
    path: Path
    language: str | None = None
    flags: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.path.name


@dataclass(frozen=True)
class HookPart:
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


@dataclass(frozen=True)
class FixedCase:
    name: str
    source: Path | ProgramPart
    """The input's file, or a program that prints it."""
    answer: Path | None = None
    users: bool = False
    """Named on the command line, so that what is wrong with it is not the problem's fault."""


@dataclass(frozen=True)
class KnownWrong:
    part: ProgramPart
    verdicts: frozenset[Verdict]
    sanitize: bool = False


@dataclass(frozen=True)
class Problem:
    name: str
    identity: str
    """The same for the same problem from one day to the next."""
    root: Path | None = None
    limits: Limits = DEFAULT_LIMITS
    reference_seconds: float | None = None
    comparison: Comparison = field(default_factory=Comparison)

    references: tuple[Part, ...] = ()
    oracle: Part | None = None
    """Answers the bulk of the cases in place of the references, which still confirm failures."""
    generators: tuple[Generator, ...] = ()
    validator: Part | None = None
    checker: Part | None = None
    include: tuple[Path, ...] = ()

    corpus: tuple[FixedCase, ...] = ()
    corpus_folder: Path | None = None
    """Where the recipe is, or would be."""
    contenders: tuple[Path, ...] = ()
    known_wrong: tuple[KnownWrong, ...] = ()

    shrinker: hooks.Shrinker | None = None
    mutator: hooks.Mutator | None = None
    mistakes: Sequence[hooks.Mistake] = ()
    explainer: hooks.Explainer | None = None
    drawing: hooks.Renderer | None = None
    picture: hooks.Renderer | None = None
    size: hooks.Sizer | None = None

    def name_of(self, part: Part) -> str:
        """A part as the problem's folder knows it."""
        if isinstance(part, ProgramPart) and self.root and part.path.is_relative_to(self.root):
            return str(part.path.relative_to(self.root))
        return part.name

    def without_solvers(self) -> "Problem":
        """For work that needs no answers, and so should not wait for their compilers."""
        return replace(self, references=(), oracle=None, checker=None, corpus=())
