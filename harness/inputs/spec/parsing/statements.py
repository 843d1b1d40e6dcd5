"""Cuts a spec's text into statements, at line ends, semicolons and braces."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from harness.inputs.spec.errors import MOST_LINE_LENGTH, BadSpec
from harness.inputs.spec.parsing.pasted import plain, straight_quotes
from harness.inputs.spec.parsing.state import Parsing

TEST_COUNTS = ("t", "tc", "tests", "cases")
"""The names that statements give to the number of tests."""
PROTECTED = r"""\\.|"[^"]*"|'[^']*'|\[(?:\\.|[^\]\\])*\]"""
"""Matches escapes, quotes and square brackets, within which `;`, `#` and signs mean nothing."""
_BLOCK_OPENER = r"((?:repeat|one of)\b[^:]*:)\s*(?:\{|(?=one of|repeat ))"
"""Matches a block's head if a brace, or another block, follows it on the same line."""


class Statement(NamedTuple):
    """A line of the layout, a declaration or a rule."""

    text: str
    line: int
    indent: tuple[int, int]
    """Its line's indent, and then its depth among the braces of that line."""
    is_bracketed: bool = False
    """True for a rule in brackets after a layout line, as in `n (1 <= n <= 100)`."""


def lines_of(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", text)


def statements(text: str, parsing: Parsing) -> Iterator[Statement]:
    """Yields a spec's statements, turning braces like those of `repeat t: { n }` into indents."""
    lines = lines_of(straight_quotes(text).removeprefix("\ufeff"))
    for number, line in enumerate(lines, 1):
        if len(line) > MOST_LINE_LENGTH:
            raise BadSpec(f"a line may have {MOST_LINE_LENGTH:,} characters; split it", number)
        line = line.expandtabs(4)
        indent = len(line) - len(line.lstrip())
        depth = 0
        pieces, comment = _pieces(line)
        with parsing.at(number):
            _check_comment(comment, pieces, parsing)
            _check_colons(pieces, parsing)

        for whole in pieces:
            piece, rule = _split_off_bounds(whole)
            if rule:
                yield Statement(rule, number, (indent, depth), is_bracketed=True)
            while opened := re.match(_BLOCK_OPENER, piece):
                yield Statement(opened[1], number, (indent, depth))
                piece = piece[opened.end() :].strip()
                depth += 1

            closed = 0
            while depth > closed and piece.endswith("}") and piece.count("}") > piece.count("{"):
                piece = piece[:-1].rstrip()
                closed += 1
            if piece:
                yield Statement(piece, number, (indent, depth))
            if piece.endswith(":"):
                depth += 1
            depth -= closed


def _split_off_bounds(piece: str) -> tuple[str, str]:
    """Splits `n (1 <= n <= 100)` into its layout and its rule. The rule is "" if there is none."""
    found = re.fullmatch(r"([^()<>=]*[\w\]]) +\((.*[<>=].*)\)\.?", plain(piece))
    if not found or re.search(r"\b(and|or|not|if|then|in|match|matches)\b", found[1]):
        return piece, ""
    if re.search(r"\sis\s", found[1]) and re.search(r"\b[ij]\b", found[2]):
        return piece, ""  # The range of a rule, as in `a_i is odd (2 <= i <= n)`.
    return found[1], found[2]


def _pieces(line: str) -> tuple[list[str], str]:
    """Returns the parts of a line between semicolons, and the comment after them."""
    pieces: list[str] = []
    start = 0
    for found in re.finditer(rf"{PROTECTED}|;|(?<!\S)#", line):
        piece = line[start : found.start()].strip()
        if found[0] == "#" and not _awaits_a_pattern(piece):
            return [*pieces, piece], line[found.start() :].rstrip()
        if found[0] == ";":
            pieces.append(piece)
            start = found.end()
    return [*pieces, line[start:].strip()], ""


def _awaits_a_pattern(piece: str) -> bool:
    """Returns whether a `#` next would be part of a pattern: `s matches #+`, `s matches a | #`."""
    return re.fullmatch(r".+\smatch(?:es)?(?:\s.*(?<!\\)\|)?", piece) is not None


def _check_comment(comment: str, pieces: list[str], parsing: Parsing) -> None:
    """Warns of a comment that looks like part of a pattern, or like further statements."""
    if re.search(r"\smatch(es)?\s", pieces[-1]) and re.match(r"#\S*[\[{+*]", comment):
        parsing.warn(
            f"'{comment}' is read as a comment. If so, put a space after the #. "
            r"If it is part of the pattern, write \#"
        )
    elif pieces[0] and re.search(r";[^;]*([<>=≤≥≠]|\w[(\[]| matches |repeat \w+:)", comment):
        parsing.warn(
            f"'{comment}' is read as a comment, to the end of the line. "
            "Put what follows its ';' before the #, or on a line of its own"
        )


def _check_colons(pieces: list[str], parsing: Parsing) -> None:
    """Warns of `repeat n:; ...; repeat m:`, where the second repeat is inside the first.

    A block that `:;` opens takes the rest of its line, as no indent can end it.
    """
    heads = [piece for piece in pieces if re.fullmatch(r"repeat\b[^:]*:", piece)]
    for outer, inner in pairwise(heads):
        if outer.split()[-1].removesuffix(":").lower() not in TEST_COUNTS:
            parsing.warn(
                f"'{inner}' is read as inside '{outer}'. "
                f"Put what each holds in braces, as in {outer} {{ a; b }}"
            )
