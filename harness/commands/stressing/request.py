"""The `Request`: the options of `stress`, `judge` and `test`, independent of the command line."""

import shlex
from dataclasses import dataclass, field, replace
from pathlib import Path

from harness.problem.user_defaults import UserDefaults, load_defaults
from harness.settings.budget import SearchBudget
from harness.settings.options import Flag, ProblemOptions


@dataclass(frozen=True)
class Request:
    """The programs to test, and all the options of the run."""

    paths: tuple[str, ...]
    """Programs, or folders of them. If empty, `stress` tests the problem's own solutions."""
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
    """Whether to draw failing inputs as SVG, for the HTML report."""

    judging: bool = False
    """Whether to run only fixed cases, as `judge` does."""
    case_paths: tuple[Path, ...] = ()

    budget: SearchBudget = field(default_factory=SearchBudget)
    seed: int | None = None
    families: tuple[str, ...] = ()
    skipped_families: tuple[str, ...] = ()
    corpus: bool = True
    fresh: bool = False
    """Whether to leave out the failures saved by earlier runs."""
    shrinks: bool = True
    fix: bool | None = None
    """None leaves it to the user's defaults."""

    def with_user_defaults(self) -> "Request":
        """Loads the user's defaults file.

        Only the command line calls this, so that the file cannot affect a test suite.
        """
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
        """The flags that select the problem and build the submission, for replay commands."""
        flags = list(self.problem.flags)
        if self.language:
            flags.append(("--lang", self.language))
        if self.compiler_flags is not None:
            flags.append(("--cflags", shlex.join(self.compiler_flags)))
        if self.sanitize:
            flags.append(("--sanitize",))
        return tuple(flags)
