"""The blocks of text that every format of statement is first cut into."""

from dataclasses import dataclass
from enum import Enum, auto

# These control characters enclose what the source itself marked as a formula or as code. Unlike `$`
# and the backtick they cannot be confused with the statement's text, from which they are stripped
# first.
FORMULA_START = "\x01"
FORMULA_END = "\x02"
CODE_START = "\x03"
CODE_END = "\x04"

_NO_MARKS = str.maketrans("", "", FORMULA_START + FORMULA_END + CODE_START + CODE_END)


class Kind(Enum):
    HEADING = auto()
    PROSE = auto()
    VERBATIM = auto()
    """Text whose line breaks matter: a sample, or a block that shows a format."""


@dataclass(frozen=True)
class Block:
    kind: Kind
    text: str


def formula(tex: str) -> str:
    """Marks `tex` as a formula."""
    return FORMULA_START + unmarked(tex) + FORMULA_END


def code(text: str) -> str:
    """Marks `text` as typewriter text."""
    return CODE_START + text.replace(CODE_START, "").replace(CODE_END, "") + CODE_END


def unmarked(text: str) -> str:
    return text.translate(_NO_MARKS)
