"""Colour, columns and wrapping for a terminal."""

import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

INPUT_LINES = 35
DOUBT_MARK = "!"
"""In place of the tick, for a pass with doubts."""

_CODES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33}
_CHANGE_COLOURS = {"-": "red", "+": "green"}


@dataclass(frozen=True)
class Style:
    """How wide text may be, and whether it has colour."""

    colour: bool = False
    width: int = 100

    def paint(self, text: str, look: str) -> str:
        if self.colour and text:
            return f"\x1b[{_CODES[look]}m{text}\x1b[0m"
        return text

    def paint_change(self, line: str) -> str:
        """A line of a diff that starts with - or +."""
        return self.paint(line, _CHANGE_COLOURS[line[0]])

    def mark(self, passed: bool | None) -> str:
        if passed is None:
            return self.paint("?", "yellow")
        if passed:
            return self.paint("✓", "green")
        return self.paint("✗", "red")

    def wrapped(self, text: str, indent: str = "") -> list[str]:
        return textwrap.wrap(
            text,
            self.width,
            initial_indent=indent,
            subsequent_indent=indent + "  ",
            break_long_words=False,
            break_on_hyphens=False,
        )


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Rows of plain text, lined up also where they hold Korean or other wide characters."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    ]


def indented(lines: Iterable[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def paragraphs(blocks: Iterable[Sequence[str]]) -> str:
    return "\n".join("".join(f"{line}\n" for line in block) for block in blocks if block)


def _width(text: str) -> int:
    letters = (c for c in unicodedata.normalize("NFC", text) if not unicodedata.combining(c))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in letters)
