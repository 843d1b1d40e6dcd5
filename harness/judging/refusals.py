"""Exit code 77, by which a reference or a completer says that its input is not legal."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from harness.errors import Refusal
from harness.files import read_limited
from harness.limits import EXECUTABLE_LIMIT_BYTES
from harness.problem.model import Part, Problem, ProgramPart

ILLEGAL_EXIT = 77
"""As in Automake and Meson, where it means that a test does not apply."""

_EXITS_WITH_77 = re.compile(rb"(?i)(?:exit|exitcode|quit|halt|return)[\s(=]+77\b")


class Legality(Enum):
    """What the references that may refuse an input have said of one."""

    LEGAL = auto()
    ILLEGAL = auto()
    UNKNOWN = auto()
    """One of them was too slow for it, or crashed."""


def refusal(who: str, input: bytes | None, said: Sequence[str] = ()) -> Refusal:
    message = f"{who} exited with {ILLEGAL_EXIT}, which says that this input is not legal"
    return Refusal("\n".join([message, *said]), input)


def refusing_references(problem: Problem) -> list[Part]:
    """Those whose source shows that they may refuse an input. Others show it when they first do.

    Some promises are broken only by large cases, on which a reference may never be run otherwise.
    """
    if problem.interactor:
        return []
    return [part for part in problem.references if _exits_with_77(part)]


def who_refuses(problem: Problem) -> str:
    """The parts that can have dropped a generated case, for a message."""
    roles = []
    if problem.completer:
        roles.append("the completer")
    if problem.validators and problem.spec:
        roles.append("the validator")
    if refusing_references(problem) or not roles:
        roles.append("the reference")
    return " or ".join(roles)


def _exits_with_77(part: Part) -> bool:
    if not (isinstance(part, ProgramPart) and part.path.is_file()):
        return False
    source = read_limited(part.path, EXECUTABLE_LIMIT_BYTES, "a program")
    return bool(_EXITS_WITH_77.search(source))
