"""Exit code 77, by which a reference or a completer says that its input is not legal."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from harness.errors import Refusal
from harness.problem.model import Part, Problem, ProgramPart
from harness.settings.limits import EXECUTABLE_LIMIT_BYTES
from harness.system.files import read_limited

ILLEGAL_EXIT = 77
"""The code is borrowed from Automake and Meson, where it means that a test does not apply."""

_COMMENT = re.compile(rb"(?:^|\s)(?:#\s|//).*", re.MULTILINE)
_EXITS = re.compile(rb"(?:exit|exitcode|quit|halt)\s*[(=][^\n;]*\b77\b", re.IGNORECASE)
_MAIN = re.compile(rb"\bmain\s*\(")
_RETURNS = re.compile(rb"\breturn[\s(]+77\b")


class Legality(Enum):
    """The answer of the references that may refuse an input."""

    LEGAL = auto()
    ILLEGAL = auto()
    UNKNOWN = auto()
    """One of them was too slow for it, or crashed."""


def refusal(who: str, input: bytes | None, details: Sequence[str] = ()) -> Refusal:
    message = f"{who} exited with {ILLEGAL_EXIT}, which says that this input is not legal"
    return Refusal("\n".join([message, *details]), input)


def hook_refusal(who: str, input: bytes | None, rule: str) -> Refusal:
    """Returns the Refusal for a hook, which raises InvalidInput in place of exiting with 77."""
    return Refusal(f"{who} says that this input is not legal: {rule}", input)


def refusing_references(problem: Problem) -> list[Part]:
    """Returns the references whose source exits with 77. Others are found when they first do.

    The source is read because some promises are broken only by large cases. Those may run without
    an answer, so the reference would never get the chance to refuse one. A completer is trusted to
    keep the promises, until a reference refuses one of its cases.
    """
    if problem.interactor or problem.completer:
        return []
    return [part for part in problem.references if _exits_with_77(part)]


def who_refuses(problem: Problem) -> str:
    """Names the parts that may have dropped a generated case, for a message."""
    roles = []
    if problem.completer:
        roles.append("the completer")
    if problem.validators and problem.spec:
        roles.append("the validator")
    if any(map(_exits_with_77, problem.references)) or not roles:
        roles.append("the reference")
    return " or ".join(roles)


def _exits_with_77(part: Part) -> bool:
    """Guesses from the source, without its comments, whether a program can exit with 77."""
    if not (isinstance(part, ProgramPart) and part.path.is_file()):
        return False
    source = _COMMENT.sub(b"", read_limited(part.path, EXECUTABLE_LIMIT_BYTES, "a program"))
    main = _MAIN.search(source)  # A `return 77` in a function above `main` is no exit code.
    return bool(_EXITS.search(source) or (main and _RETURNS.search(source, main.end())))
