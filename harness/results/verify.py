"""The results of `verify`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Check:
    """One thing that must hold of a problem folder."""

    passed: bool
    text: str


@dataclass(frozen=True)
class Catch:
    """How one program with an expected verdict fares."""

    program: str
    passed: bool
    cases: tuple[str, ...] = ()
    """The names of the cases that catch it with an expected verdict."""
    remark: str = ""


@dataclass(frozen=True)
class Verification:
    """All the checks of one problem folder."""

    problem: str
    checks: tuple[Check, ...]
    catches: tuple[Catch, ...]
    unchecked: tuple[str, ...] = ()

    @property
    def passed(self) -> bool:
        return all(c.passed for c in self.checks) and all(c.passed for c in self.catches)
