"""Reads a block of names with dots, as AtCoder shows an input."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from harness.inputs.statement.formulas import (
    DOTS,
    REFERENCE,
    Reference,
    as_reference,
    is_integer,
    plain_formula,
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

_MOST_LINES_IN_A_ROUND = 4
_TEST_NAME = re.compile("case|test", re.IGNORECASE)


@dataclass(frozen=True)
class Run:
    """`a[1] ... a[n]`, or a single name. `name` has the subscripts that do not run."""

    name: Reference
    count: str = ""
    first: int = 1
    is_joined: bool = False
    """No spaces stand between its values."""


Row = list[Run | str]
"""A line of the block. A string is a literal word."""


def layout_of_blocks(blocks: Sequence[str], kinds: Sequence[Line]) -> Layout:
    """The first block shows the input, and the others a test or each kind of query.

    `kinds` are the kinds of query that the statement lists outside any block.
    """
    blocks = [_with_commas(block) for block in blocks]
    main, *others = [
        [_row(line) for line in block.splitlines() if line.strip()] for block in blocks
    ]
    layout = _parts(main)
    rows = [row for block in others for row in block]
    if len(rows) > 1 and all(row and isinstance(row[0], str) for row in rows):
        inner = [(OneOf(tuple(_line(row, False) for row in rows)),)]
    elif others:
        inner = [_parts(block) for block in others]
    else:
        inner = [(OneOf(tuple(kinds)),)] if kinds else []
    return _with_inner(layout, inner, bool(others))


def _with_commas(block: str) -> str:
    """Where a matrix starts at `a_{11}`, its `a_{H1}` is `a_{H,1}`."""
    for base in set(re.findall(r"(\w) ?_ ?\{11\}", block)):
        block = re.sub(rf"({base} ?_ ?\{{\w)(?=\w|\{{)", r"\1,", block)
    return block


def _with_inner(layout: Layout, inner: list[Layout], is_shown: bool) -> Layout:
    """Puts the inner layouts in the places of names such as `query_1`."""
    lone = [(part, name) for part in layout if (name := _lone_name(part))]
    holders = [pair for pair in lone if len(pair[1]) > 1] or (lone[-1:] if is_shown else [])
    if inner and not holders and len(layout) == 1 and isinstance(layout[0], Line):
        return (*layout, Repeat(layout[0].variables[0].base, inner[0], is_tests=True))
    filled: dict[Part, Part] = {}
    for (part, name), body in zip(holders, inner, strict=False):
        assert isinstance(part, Repeat)
        is_tests = bool(_TEST_NAME.search(name)) or len(layout) == 2 and len(body) > 1
        filled[part] = Repeat(part.count, body, is_tests)
    return tuple(filled.get(part, part) for part in layout)


def _lone_name(part: Part) -> str:
    """The name that a repeat has alone."""
    if isinstance(part, Repeat) and len(part.body) == 1 and isinstance(line := part.body[0], Line):
        if len(line.items) == len(line.variables) == 1 and not line.variables[0].count:
            return line.variables[0].base
    return ""


def _row(line: str) -> Row:
    """Empty for a line of dots."""
    text = ""
    for number, part in enumerate(re.split(r"(`[^`]*`)", line)):
        if number % 2:
            text += f' "{part[1:-1]}" '
        else:
            text += plain_formula(part.replace("$$", "{}").replace("$", " "))
    if re.fullmatch(r"[\s.:︙|]*", text):
        return []
    names: list[Reference | str | None] = []
    for found in re.finditer(rf'{REFERENCE.pattern}|"([^"]*)"|\.\.\.|-?\d+|[^\s,]', text):
        if found[1]:
            names.append(reference_of(found))
        elif found[0] == DOTS:
            names.append(None)
        else:
            names += (found[3] or found[0]).split()
    return runs_of(names, is_joined=re.search(r"\][^\W\d]", text) is not None)


def runs_of(names: Sequence[Reference | str | None], is_joined: bool = False) -> Row:
    """Makes one run of neighbours that differ in a running subscript. None stands for dots."""
    row: Row = []
    at = 0
    while at < len(names):
        name, end = names[at], at + 1
        if isinstance(name, Reference):
            while end < len(names) and _continues(name, names[end]):
                end += 1
            if run := _run(names[at:end], is_joined):
                row.append(run)
            else:
                row.append(Run(name))
                end = at + 1
        elif name:
            row.append(name)
        at = end
    return row


def _continues(first: Reference, name: Reference | str | None) -> bool:
    if name is None:
        return True
    return isinstance(name, Reference) and name.base == first.base and bool(name.subscripts)


def _run(names: Sequence[Reference | str | None], is_joined: bool) -> Run | None:
    first, last = names[0], names[-1]
    if not isinstance(first, Reference) or not isinstance(last, Reference):
        return None
    place = _running_place(first, last)
    if place is None:
        return None
    start, end = first.subscripts[place], last.subscripts[place]
    others = Reference(first.base, first.subscripts[:place] + first.subscripts[place + 1 :])
    if not is_integer(start):
        return Run(others, f"{end} - ({start}) + 1", 1, is_joined) if None in names else None
    count = plus(end, 1 - int(start))
    if None not in names and count != str(len(names)):
        return None
    return Run(others, count, int(start), is_joined)


def _running_place(first: Reference, last: Reference) -> int | None:
    """Which subscript runs from one name to the other."""
    if len(first.subscripts) != len(last.subscripts):
        return None
    pairs = enumerate(zip(first.subscripts, last.subscripts, strict=True))
    return next((place for place, (start, end) in pairs if start != end), None)


def _parts(rows: list[Row]) -> Layout:
    parts: list[Part] = []
    at = 0
    while at < len(rows):
        for size in range(1, _MOST_LINES_IN_A_ROUND + 1):
            if found := _repeat(rows, at, size):
                repeat, at = found
                parts.append(repeat)
                break
        else:
            if rows[at]:
                parts += _options(rows[at])
            at += 1
    return tuple(parts)


def _repeat(rows: list[Row], start: int, size: int) -> tuple[Repeat, int] | None:
    """The repeat whose first round is `size` rows from `start`, and the row after it."""
    first = last = rows[start : start + size]
    if not all(first):
        return None
    end = at = start + size
    rounds, has_dots = 1, False
    while at < len(rows):
        if not rows[at]:
            at += 1
        elif _bases(rows[at : at + size]) == _bases(first):
            has_dots = has_dots or at > end
            last, rounds, end = rows[at : at + size], rounds + 1, at + size
            at = end
        else:
            break
    top, bottom = _runs(first), _runs(last)
    place = _running_place(top[0].name, bottom[0].name) if top else None
    if place is None or not is_integer(begin := top[0].name.subscripts[place]):
        return None
    count = plus(bottom[0].name.subscripts[place], 1 - int(begin))
    if not has_dots and count != str(rounds):
        return None
    body: list[Part] = []
    for upper, lower in zip(first, last, strict=True):
        row = [_in_any_round(*pair, int(begin)) for pair in zip(upper, lower, strict=False)]
        body += _options(row)
    return Repeat(count, tuple(body)), end


def _runs(rows: list[Row]) -> list[Run]:
    return [item for row in rows for item in row if isinstance(item, Run)]


def _bases(rows: list[Row]) -> list[list[str]]:
    return [[item.name.base if isinstance(item, Run) else item for item in row] for row in rows]


def _in_any_round(upper: Run | str, lower: Run | str, begin: int) -> Run | str:
    """What the first and the last round of a repeat have in common."""
    if isinstance(upper, str) or isinstance(lower, str):
        return upper
    if upper.count or lower.count:
        run = upper if upper.count else lower
        kept = Reference(run.name.base)
        return replace(run, name=kept, count=_count_in_any_round(upper, lower))
    pairs = zip(upper.name.subscripts, lower.name.subscripts, strict=False)
    fixed = tuple(start for start, end in pairs if start == end)
    return Run(Reference(upper.name.base, fixed), first=begin)


def _count_in_any_round(upper: Run, lower: Run) -> str:
    if upper.count == lower.count:
        return upper.count
    if (name := as_reference(upper.count)) and name.subscripts:
        return name.base
    # A triangle grows or shrinks by one value in each round.
    if not upper.count or is_integer(upper.count) and lower.count and not is_integer(lower.count):
        return plus("i", int(upper.count or 1) - 1)
    return f"{plus(upper.count, 1)} - i"


def _options(row: Row) -> Layout:
    """A block does not always show whether spaces part the letters of a row."""
    runs = [item for item in row if isinstance(item, Run) and item.count]
    if not runs:
        return (_line(row, False),)
    is_joined = any(run.is_joined for run in runs)
    return either([(_line(row, is_joined),), (_line(row, not is_joined),)])


def _line(row: Row, is_joined: bool) -> Line:
    items: list[Variable | str] = []
    for item in row:
        if isinstance(item, str):
            items.append(item)
            continue
        variable = Variable(item.name.base, fixed=item.name.subscripts, first=item.first)
        if item.count and is_joined:
            items.append(replace(variable, is_text=True, width=item.count))
        else:
            items.append(replace(variable, count=item.count))
    return Line(tuple(items))
