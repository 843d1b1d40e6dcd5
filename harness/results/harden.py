"""The results of `corpus harden`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class AddedCase:
    """A case that is now part of the tests."""

    name: str
    size_bytes: int
    why: str


@dataclass(frozen=True)
class Survivor:
    """A program that the tests still do not catch."""

    program: str
    remark: str
    is_wrong: bool
    """Whether it is known to be wrong. A submission that survives may simply be right."""


@dataclass(frozen=True)
class Hardening:
    """The cases that were added to a problem's tests, and the programs that they still miss."""

    problem: str
    place: str
    seed: int
    caught_before: int = 0
    caught_now: int = 0
    added: tuple[AddedCase, ...] = ()
    survivors: tuple[Survivor, ...] = ()
    notes: tuple[str, ...] = ()
    """Notes on catches that cost a program no points."""
    interrupted: bool = False
