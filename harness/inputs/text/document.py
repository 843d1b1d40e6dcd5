"""An input as lines of tokens. A line is split only when needed, as there may be millions."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import compress
from typing import NamedTuple

_BATCH = 4096
"""How many pieces `_joined` joins at once."""
_INTEGER = re.compile(rb"0|-?[1-9]\d{0,18}")
_DIGITS_AND_SIGNS = b"0123456789- "
_PADDED_OR_LONG = re.compile(rb" (?:0[^ ]|-0|[^ ]{21})")
"""Matches a token that `int` would accept, but that has a leading zero or is too long."""


class Place(NamedTuple):
    """Where a token stands in a text, counted from 0."""

    line: int
    column: int


def integer(token: bytes) -> int | None:
    """Returns a token's value if it is an integer of up to 19 digits in its usual form."""
    if not _INTEGER.fullmatch(token):
        return None
    return int(token)


def integers(tokens: Sequence[bytes]) -> list[int] | None:
    """Returns the values if all are integers. It is several times as quick as `integer` on each."""
    text = b" " + b" ".join(tokens)
    if text.translate(None, _DIGITS_AND_SIGNS) or _PADDED_OR_LONG.search(text):
        return None
    try:
        return list(map(int, tokens))
    except ValueError:
        return None


def numerals(numbers: Iterable[int]) -> list[bytes]:
    return [b"%d" % number for number in numbers]


class Document:
    """An input as lines of tokens."""

    def __init__(self, text: bytes) -> None:
        self.text = text
        self.lines = text.removesuffix(b"\n").split(b"\n")

    @cached_property
    def widths(self) -> list[int]:
        """The number of tokens in each line."""
        return [line.strip().count(b" ") + 1 if line else 0 for line in self.lines]

    def tokens(self, line: int) -> list[bytes]:
        return self.lines[line].split()

    def number(self, place: Place) -> int | None:
        """Returns the integer at a place, or None if there is none or no such place."""
        line, column = place
        if line >= len(self.lines):
            return None
        tokens = self.lines[line].split(None, column + 1)
        if column < len(tokens):
            return integer(tokens[column])
        return None

    def shape(self, line: int) -> tuple[int, bool]:
        """Returns (width, starts with no number), which the lines of one list mostly share."""
        return self.widths[line], self.number(Place(line, 0)) is None

    def with_tokens(self, tokens: Mapping[Place, bytes]) -> bytes:
        """Returns the text with some tokens replaced."""
        draft = Draft(self)
        for (line, column), token in tokens.items():
            draft.tokens(line)[column] = token
        return draft.text()


class Draft:
    """Pending changes to a document. Lines keep their numbers until `text` is called."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._edited: dict[int, list[bytes]] = {}
        self._kept = bytearray(b"\1") * len(document.lines)
        """A byte for each line: 1 to keep it, or 0 to drop it."""

    def tokens(self, line: int) -> list[bytes]:
        """Returns a line's tokens, as a list to change in place."""
        if line not in self._edited:
            self._edited[line] = self.document.tokens(line)
        return self._edited[line]

    def put(self, place: Place, number: int) -> None:
        self.tokens(place.line)[place.column] = b"%d" % number

    def drop(self, start: int, stop: int) -> None:
        self._kept[start:stop] = bytes(stop - start)

    def replace(self, lines: range, rows: Iterable[Sequence[bytes]]) -> None:
        """Puts any number of rows of tokens in place of some lines."""
        self.drop(lines.start, lines.stop)
        if block := _joined(b"\n", list(map(b" ".join, rows))):
            # The whole block poses as one token of the first line, so no other line is renumbered.
            self._edited[lines.start] = [block]
            self._kept[lines.start] = True

    def text(self) -> bytes:
        lines = self.document.lines.copy()
        for line, tokens in self._edited.items():
            lines[line] = _joined(b" ", tokens)
        ending = b"\n" if self.document.text.endswith(b"\n") else b""
        return _joined(b"\n", list(compress(lines, self._kept))) + ending


def _joined(separator: bytes, pieces: list[bytes]) -> bytes:
    """Joins in batches, because `join` takes 80 bytes of memory for each piece while it works."""
    if len(pieces) <= _BATCH:
        return separator.join(pieces)
    starts = range(0, len(pieces), _BATCH)
    return separator.join([separator.join(pieces[start : start + _BATCH]) for start in starts])
