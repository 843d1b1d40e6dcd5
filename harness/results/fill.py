"""What `corpus fill` did, and how strong the tests are after it."""

from dataclasses import dataclass

from harness.results.harden import AddedCase, Survivor


@dataclass(frozen=True)
class SurvivingMutant:
    """An edit of a right program that passes the tests."""

    program: str
    line: int
    diff: tuple[str, ...]
    """The removed and the added lines, each with its - or +."""
    can_be_killed: bool
    """Whether some generated case kills it, for which there was no room."""


@dataclass(frozen=True)
class MutationScore:
    """How many mutants of some right programs the tests kill."""

    programs: tuple[str, ...]
    killed: int
    survivors: tuple[SurvivingMutant, ...]
    skipped_tests: int
    """The most tests that any survivor was not run on, as they would take too long."""


@dataclass(frozen=True)
class Filling:
    """The cases that were added to a problem's tests, and what the tests then catch."""

    problem: str
    place: str
    seed: int
    cases_before: int
    added: tuple[AddedCase, ...] = ()
    wrong_programs: int = 0
    uncaught: tuple[Survivor, ...] = ()
    mutation: MutationScore | None = None
    has_room: bool = True
    """Whether more cases could still have been added."""
    notes: tuple[str, ...] = ()
    interrupted: bool = False
