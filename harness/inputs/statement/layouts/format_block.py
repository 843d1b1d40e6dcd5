"""Reads a layout from a format block, in which names and dots show the input, as on AtCoder.

For example:

    N M                               N M
    A_1 A_2 ... A_N      becomes      A[N]
    u_1 v_1                           repeat M: u v
    :
    u_M v_M
"""

import re
from collections.abc import Sequence, Set
from dataclasses import replace
from typing import NamedTuple

from harness.inputs.statement.formulas import (
    DOTS,
    REFERENCE,
    Reference,
    as_reference,
    is_integer,
    plus,
    reference_of,
)
from harness.inputs.statement.layouts.model import (
    Layout,
    Line,
    OneOf,
    Part,
    Repeat,
    Variable,
    either,
)
from harness.inputs.statement.layouts.runs import Run, running_dimension, runs_and_words
from harness.inputs.statement.normalizing import MARKED
from harness.inputs.statement.tex import plain_formula

_MOST_LINES_IN_A_ROUND = 4
"""The most lines that are tried as one round of a repeat."""
_TEST_NAME = re.compile("case|test", re.IGNORECASE)


class _Row(NamedTuple):
    """A line of a block. A line of dots has no items."""

    items: list[Run | str]
    is_joined: bool = False
    """Whether its lists have no spaces between their values, as in a row of a grid."""

    @property
    def shape(self) -> list[str]:
        return [item.name.base if isinstance(item, Run) else item for item in self.items]


def layout_of_blocks(blocks: Sequence[str], kinds: Sequence[Line], words: Set[str]) -> Layout:
    """Returns the layout that a statement's format blocks show.

    The first block shows the whole input, and the others show a test or the kinds of query. `kinds`
    are the kinds that the statement lists outside any block, and `words` are all the words of the
    samples.
    """
    main, *others = (_rows(_with_literals_marked(block, words)) for block in blocks)
    rows = [row for block in others for row in block]
    inner: list[Layout] = [_layout(block) for block in others]
    if len(rows) > 1 and all(row.items and isinstance(row.items[0], str) for row in rows):
        inner = [(OneOf(tuple(map(_line, rows))),)]
    elif kinds and not others:
        inner = [(OneOf(tuple(kinds)),)]
    return _with_inner(_layout(main), inner, is_shown=bool(others))


def _with_inner(layout: Layout, inner: Sequence[Layout], is_shown: bool) -> Layout:
    """Substitutes the inner layouts for placeholders such as `query_1` or `case_1`.

    `is_shown` says that they come from blocks of their own.
    """
    # A block of one line has no placeholder. Its first number counts the tests.
    if inner and len(layout) == 1 and isinstance(layout[0], Line) and layout[0].variables:
        return (*layout, Repeat(layout[0].variables[0].base, inner[0], is_tests=True))
    repeats = [part for part in layout if isinstance(part, Repeat) and _lone_name(part)]
    # A placeholder's name is a word, whereas a single letter is usually a real value.
    placeholders = [repeat for repeat in repeats if len(_lone_name(repeat)) > 1]
    if is_shown and not placeholders:
        placeholders = repeats[-1:]
    replacements: dict[Part, Part] = {}
    for placeholder, body in zip(placeholders, inner, strict=False):
        is_all_there_is = len(layout) == 2 and len(body) > 1
        is_tests = is_all_there_is or _TEST_NAME.search(_lone_name(placeholder)) is not None
        replacements[placeholder] = Repeat(placeholder.count, body, is_tests)
    return tuple(replacements.get(part, part) for part in layout)


def _lone_name(repeat: Repeat) -> str:
    """Returns the name of the single value that is a repeat's whole body, or else ""."""
    match repeat.body:
        case (Line(items=(Variable(base=base, count=""),)),):
            return base
    return ""


def _with_literals_marked(block: str, words: Set[str]) -> str:
    """Puts backticks around each word outside the formulas that is quoted, or is in a sample."""

    def marked(found: re.Match[str]) -> str:
        word = found["quoted"] or found["bare"]
        if found["quoted"] or word in words:
            return f"`{word}`"
        return found[0]

    return re.sub(
        rf"""{MARKED}|['"](?P<quoted>\w+)['"]|(?P<bare>[A-Za-z]{{2,}})\b""", marked, block
    )


def _rows(block: str) -> list[_Row]:
    # Where a matrix starts at `a_{11}`, its `a_{H1}` is `a_{H,1}`.
    for base in set(re.findall(r"(\w) ?_ ?\{11\}", block)):
        block = re.sub(rf"({base} ?_ ?\{{\w)(?=\w|\{{)", r"\1,", block)
    return [_row(line) for line in block.splitlines() if line.strip()]


def _row(line: str) -> _Row:
    text = ""
    for number, part in enumerate(line.split("`")):
        is_literal = number % 2 == 1
        if is_literal:
            text += f' "{part}" '
        else:
            text += plain_formula(part.replace("$$", "{}").replace("$", " "))
    if re.fullmatch(r"[\s.:︙|]*", text):
        return _Row([])

    # Group 1 is a name, and group 3 is a quoted literal.
    listed: list[Reference | str | None] = []
    for found in re.finditer(rf'{REFERENCE.pattern}|"([^"]*)"|\.\.\.|-?\d+|[^\s,]', text):
        if found[1]:
            listed.append(reference_of(found))
        elif found[0] == DOTS:
            listed.append(None)
        else:
            listed += (found[3] or found[0]).split()
    has_touching_names = re.search(r"\][^\W\d]", text) is not None  # As in `S[1]S[2]`.
    return _Row(runs_and_words(listed), is_joined=has_touching_names)


def _layout(rows: Sequence[_Row]) -> Layout:
    """Converts a block's rows to a layout, folding numbered rows into repeats."""
    parts: list[Part] = []
    at = 0
    while at < len(rows):
        repeats = (_repeat(rows, at, size) for size in range(1, _MOST_LINES_IN_A_ROUND + 1))
        if found := next(filter(None, repeats), None):
            repeat, at = found
            parts.append(repeat)
            continue
        if rows[at].items:
            parts += _line_options(rows[at])
        at += 1
    return tuple(parts)


def _repeat(rows: Sequence[_Row], start: int, size: int) -> tuple[Repeat, int] | None:
    """Returns a repeat whose first round is the `size` rows from `start`, and the next row's index.

    Returns None if the rows there are not numbered rounds of one shape.
    """
    first = last = rows[start : start + size]
    if not all(row.items for row in first):
        return None

    end = at = start + size
    rounds = 1
    has_dots = False
    while at < len(rows):
        if not rows[at].items:
            at += 1
        elif [row.shape for row in rows[at : at + size]] == [row.shape for row in first]:
            has_dots = has_dots or at > end
            last = rows[at : at + size]
            rounds += 1
            end = at = at + size
        else:
            break

    numbering = _numbering(first, last)
    if not numbering:
        return None
    begin, count = numbering
    if not has_dots and count != str(rounds):
        return None

    body: list[Part] = []
    for upper, lower in zip(first, last, strict=True):
        pairs = zip(upper.items, lower.items, strict=True)
        items = [_in_any_round(top, bottom, begin) for top, bottom in pairs]
        body += _line_options(_Row(items, upper.is_joined or lower.is_joined))
    return Repeat(count, tuple(body)), end


def _numbering(first: Sequence[_Row], last: Sequence[_Row]) -> tuple[int, str] | None:
    """Returns the first round's subscript and the number of rounds, going by their first names."""
    for top, bottom in zip(first[0].items, last[0].items, strict=True):
        if isinstance(top, Run) and isinstance(bottom, Run):
            # The corner of a triangle is one name, which still has its column's subscript.
            size = min(len(top.name.subscripts), len(bottom.name.subscripts))
            start, end = (Reference("", run.name.subscripts[:size]) for run in (top, bottom))
            dimension = running_dimension(start, end)
            if dimension is None or not is_integer(top.name.subscripts[dimension]):
                return None
            begin = int(top.name.subscripts[dimension])
            return begin, plus(bottom.name.subscripts[dimension], 1 - begin)
    return None


def _in_any_round(top: Run | str, bottom: Run | str, begin: int) -> Run | str:
    """Generalizes an item of the first round and that of the last into an item of any round."""
    if isinstance(top, str) or isinstance(bottom, str):
        return top
    if top.count or bottom.count:
        first = top.first if top.count == bottom.count else 1
        return Run(Reference(top.name.base), _count_in_any_round(top.count, bottom.count), first)
    pairs = zip(top.name.subscripts, bottom.name.subscripts, strict=False)
    fixed = tuple(start for start, end in pairs if start == end)
    return Run(Reference(top.name.base, fixed), first=begin)


def _count_in_any_round(top: str, bottom: str) -> str:
    """Returns a list's length in round `i`, given its lengths in the first and the last round."""
    if top == bottom:
        return top
    name = as_reference(top)
    if name and name.subscripts:
        return name.base
    # A triangle grows or shrinks by one value in each round.
    grows = not top or (is_integer(top) and bottom and not is_integer(bottom))
    if grows:
        return plus("i", int(top or 1) - 1)
    return f"{plus(top, 1)} - i"


def _line_options(row: _Row) -> Layout:
    """Returns a row as a line. If it has a list, that may or may not have spaces in it.

    A block does not always show whether spaces separate the letters of a row.
    """
    if not any(isinstance(item, Run) and item.count for item in row.items):
        return (_line(row),)
    return either([(_line(row),), (_line(row._replace(is_joined=not row.is_joined)),)])


def _line(row: _Row) -> Line:
    items: list[Variable | str] = []
    for item in row.items:
        if isinstance(item, str):
            items.append(item)
            continue
        variable = Variable(item.name.base, fixed_subscripts=item.name.subscripts, first=item.first)
        if item.count and row.is_joined:
            items.append(replace(variable, is_text=True, width=item.count))
        else:
            items.append(replace(variable, count=item.count))
    return Line(tuple(items))
