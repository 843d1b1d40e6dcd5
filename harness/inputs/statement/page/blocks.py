"""The blocks of text that every form of statement is first cut into."""

from dataclasses import dataclass
from enum import Enum, auto

# Control characters stand around what the source itself marked. Unlike `$` and the backtick they
# cannot be part of a statement, which loses its own before it is read.
FORMULA_START = "\x01"
FORMULA_END = "\x02"
CODE_START = "\x03"
CODE_END = "\x04"

_NO_MARKS = str.maketrans("", "", FORMULA_START + FORMULA_END + CODE_START + CODE_END)


class Kind(Enum):
    HEADING = auto()
    PROSE = auto()
    VERBATIM = auto()
    """Its lines matter: a sample, or a block that shows a format."""


@dataclass(frozen=True)
class Block:
    kind: Kind
    text: str


def formula(tex: str) -> str:
    return FORMULA_START + unmarked(tex) + FORMULA_END


def code(text: str) -> str:
    return CODE_START + text.replace(CODE_START, "").replace(CODE_END, "") + CODE_END


def unmarked(text: str) -> str:
    return text.translate(_NO_MARKS)
