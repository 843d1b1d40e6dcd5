"""What a user asks of `stress`, `judge` or `test`."""

import shlex
from dataclasses import dataclass, field, replace
from pathlib import Path

from harness.problem.user_defaults import UserDefaults, load_defaults
from harness.settings.budget import SearchBudget
from harness.settings.options import Flag, ProblemOptions


@dataclass(frozen=True)
class Request:
    """All that a user can ask of `stress`, `judge` or `test`."""

    paths: tuple[str, ...]
    """With none, `stress` is about the problem's own solutions."""
    problem: ProblemOptions = field(default_factory=ProblemOptions)
    defaults: UserDefaults = field(default_factory=UserDefaults)
    language: str | None = None
    compiler_flags: tuple[str, ...] | None = None
    sanitize: bool = False
    jobs: int = 1
    sandbox: str = "auto"
    keep_going: bool = False
    cold: bool = False
    pictures: bool = False

    judging: bool = False
    case_paths: tuple[Path, ...] = ()

    budget: SearchBudget = field(default_factory=SearchBudget)
    seed: int | None = None
    families: tuple[str, ...] = ()
    skipped_families: tuple[str, ...] = ()
    corpus: bool = True
    fresh: bool = False
    shrinks: bool = True
    fix: bool | None = None
    """None leaves it to the user's defaults."""

    def with_user_defaults(self) -> "Request":
        """For the command line alone, so that the user's file sways nobody's test suite."""
        return replace(self, defaults=load_defaults())

    @property
    def wants_fix(self) -> bool:
        if self.judging:
            return False
        if self.fix is None:
            return self.defaults.fix
        return self.fix

    @property
    def flags(self) -> tuple[Flag, ...]:
        """Those that say what the problem is, and how the submission is built."""
        flags = list(self.problem.flags)
        if self.language:
            flags.append(("--lang", self.language))
        if self.compiler_flags is not None:
            flags.append(("--cflags", shlex.join(self.compiler_flags)))
        if self.sanitize:
            flags.append(("--sanitize",))
        return tuple(flags)
