"""Lays out terminal text: colours, columns, wrapping and paragraphs."""

import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

INPUT_LINES = 35
"""How many lines of an input a report shows."""
DOUBT_MARK = "!"
"""Shown in place of the tick, for a pass with doubts."""

_ANSI_CODES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33}
_CHANGE_COLOURS = {"-": "red", "+": "green"}


@dataclass(frozen=True)
class Style:
    """How wide text may be, and whether it has colour."""

    colour: bool = False
    width: int = 100

    def paint(self, text: str, look: str) -> str:
        if self.colour and text:
            return f"\x1b[{_ANSI_CODES[look]}m{text}\x1b[0m"
        return text

    def paint_change(self, line: str) -> str:
        """Colours a diff line, which must start with - or +."""
        return self.paint(line, _CHANGE_COLOURS[line[0]])

    def mark(self, passed: bool | None) -> str:
        """Returns a tick for True, a cross for False, and a question mark for None."""
        if passed is None:
            return self.paint("?", "yellow")
        if passed:
            return self.paint("✓", "green")
        return self.paint("✗", "red")

    def wrapped(self, text: str, indent: str = "") -> list[str]:
        """Wraps text to the width. Lines after the first are indented by two more spaces."""
        return textwrap.wrap(
            text,
            self.width,
            initial_indent=indent,
            subsequent_indent=indent + "  ",
            break_long_words=False,
            break_on_hyphens=False,
        )


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Aligns rows of uncoloured text in columns, allowing for Korean and other wide characters."""
    widths = [max(map(_display_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = []
        for cell, width in zip(row, widths, strict=True):
            cells.append(cell + " " * (width - _display_width(cell)))
        lines.append("  ".join(cells).rstrip())
    return lines


def indented(lines: Iterable[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def paragraphs(blocks: Iterable[Sequence[str]]) -> str:
    """Joins blocks of lines, with a blank line between them. Empty blocks are skipped."""
    return "\n".join("".join(f"{line}\n" for line in block) for block in blocks if block)


def _display_width(text: str) -> int:
    """Returns the number of terminal columns that the text takes."""
    width = 0
    for char in unicodedata.normalize("NFC", text):
        if unicodedata.combining(char):
            continue
        is_wide = unicodedata.east_asian_width(char) in "WF"  # Wide or Fullwidth.
        width += 2 if is_wide else 1
    return width
