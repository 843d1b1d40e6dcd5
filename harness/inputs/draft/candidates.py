"""What may come next in a layout, and how unusual each choice is."""

import operator
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations
from typing import TypeVar

from harness.inputs.draft.layout import (
    Field,
    Item,
    Layout,
    Line,
    OneOf,
    Repeat,
    Row,
    Size,
    Stop,
    counts_in,
)
from harness.inputs.draft.place import Place
from harness.inputs.draft.reading import Reader, whole
from harness.inputs.spec.parsing.dotted import counted_up

T = TypeVar("T")
Costed = tuple[float, T]

# A line costs 1, and each single value on it 1 more.
REPEAT_COST = 1.4
_ARRAY_COST = 1.4
_FIXED_COST = 4
_SENTINEL_COST = 3
_UNTIL_END_COST = 9
_UNCOUNTED_COST = 16
_MIXED_COST = 4
_RANK_COST = 0.05
_REUSE_COST = 0.3
_NARROW_MATRIX_COST = 2.8
_SKIPPED_COUNT_COST = 1
_TRIANGLE_COST = 3.4
_EDGES_BONUS = 1.7

_FORMULAS: tuple[tuple[float, str, Callable[..., int]], ...] = (
    (0, "{0}", lambda n: n),
    (1, "{0} - 1", lambda n: n - 1),
    (2.5, "{0} + 1", lambda n: n + 1),
    (2.5, "2 * {0}", lambda n: 2 * n),
    (4, "3 * {0}", lambda n: 3 * n),
    (4, "2^{0}", lambda n: 2 ** min(n, 64)),
    (5, "{0} - 2", lambda n: n - 2),
    (5, "{0} + 2", lambda n: n + 2),
    (5, "2 * {0} - 1", lambda n: 2 * n - 1),
    (5, "2 * {0} + 1", lambda n: 2 * n + 1),
    (5, "{0} * {0}", lambda n: n * n),
    (5.5, "2^{0} - 1", lambda n: 2 ** min(n, 64) - 1),
    (4, "{0} + {1}", operator.add),
    (4, "{0} * {1}", operator.mul),
)
_MOST_SINGLES = 8
_MOST_BEFORE_ARRAY = 4
_MOST_OPTIONS = 8
_MOST_FIXED_ROWS = 128
_ROWS_LOOKED_AT = 60
_FEWEST_TRIANGLE_ROWS = 3
_SENTINEL = re.compile(r"0|-1|END|end|EOF|[#.*]")


def simple_items(place: Place, before: Layout) -> list[Costed[Item]]:
    """Lines, and repeats of one line, the cheapest first. They may fail on later rows."""
    used = counts_in(before)
    lines = {place.readers: _lines(place, used)}
    found: list[Costed[Item]] = [*lines[place.readers]]
    for cost, stop in (*_row_counts(place, used), *_endings(place)):
        if not (entered := place.entering(stop)).readers:
            continue
        if entered.readers not in lines:
            lines[entered.readers] = _lines(entered, used)
        blocks = [_block(reader, stop) for reader in entered.readers]
        cost += REPEAT_COST + _MIXED_COST * _is_mixed(blocks)
        bonus = _EDGES_BONUS * _are_edges(entered, stop, blocks)
        for more, line in lines[entered.readers]:
            more += _matrix_cost(entered, stop, line) if line.fields[-1].size else -bonus
            found.append((cost + more, Repeat(stop, (line,))))
        found += [(cost + more, Repeat(stop, (item,))) for more, item in _choices(blocks)]
        for width in _triangles(stop, blocks):
            found.append((cost + _TRIANGLE_COST, Repeat(stop, (Line((Field(width),)),))))
    # A small number on a line of its own usually counts the next values, or letters.
    if before and isinstance(last := before[-1], Line) and [*last.fields] == place.counts[-1:]:
        (count,) = last.fields
        if not all([*map(len, r.row)] == [r.scope[count]] for r in place.readers):
            found = [(cost + _skipping_cost(count, item), item) for cost, item in found]
    return sorted(found, key=lambda costed: costed[0])


def counts_of_tests(place: Place, before: Layout) -> Iterator[Costed[Stop]]:
    """What may end a repeat of several lines."""
    if not before:
        yield from _endings(place)
    elif isinstance(last := before[-1], Line):
        used = counts_in(before)
        for cost, size in _sizes(place.counts, used):
            if size.template == "{0}" and (size.fields[0] in last.fields or len(before) <= 2):
                yield cost + 0.5, size


def _sizes(counts: list[Field], used: set[Field]) -> Iterator[Costed[Size]]:
    """Among equals, counts are used once each and in the order in which they were given."""
    unused = [field for field in counts if field not in used]
    rank = {field: _RANK_COST * unused.index(field) for field in unused}
    for cost, template, formula in _FORMULAS:
        for fields in combinations(counts, 2 if "{1}" in template else 1):
            usual = sum(rank.get(field, _REUSE_COST) for field in fields)
            yield cost + usual, Size(template, formula, fields)


def _lines(place: Place, used: set[Field]) -> list[Costed[Line]]:
    found: list[Costed[Line]] = []
    widths = [len(reader.row) for reader in place.readers]
    if min(widths) == max(widths) > _MOST_SINGLES:
        found.append((1 + _MOST_SINGLES, Line((Field(Size.fixed(widths[0])),))))
    elif min(widths) == max(widths) > 0:
        found.append((1 + widths[0], _singles(widths[0])))
    if min(widths) > 0:
        found.append((_UNCOUNTED_COST, Line((Field(Size.rest_of_line()),))))
    for lead in range(min(min(widths), _MOST_BEFORE_ARRAY) + 1):
        singles = _singles(lead)
        readers = tuple(reader.copy() for reader in place.readers)
        for reader in readers:
            reader.take_start(singles)
        # An array that shares its line is nearly always counted on that line.
        counts = [f for f in Place(readers).counts if lead <= 1 or f in singles.fields]
        for cost, size in _sizes(counts, used):
            lengths = (size.value(reader.scope) for reader in readers)
            if all(lead + n in (w, 0) for n, w in zip(lengths, widths, strict=True)):
                own = set(size.fields) <= set(singles.fields)
                apart = bool(lead) * (3 - 2 * own + 2 * (min(widths) == max(widths)))
                line = Line((*singles.fields, Field(size)))
                found.append((1 + lead + _ARRAY_COST + cost + apart, line))
    return found


def _singles(count: int) -> Line:
    return Line(tuple(Field() for _ in range(count)))


def _row_counts(place: Place, used: set[Field]) -> Iterator[Costed[Stop]]:
    seen: Counter[tuple[int, ...]] = Counter()
    for cost, size in _sizes(place.counts, used):
        values = tuple(size.value(reader.scope) for reader in place.readers)
        if all(0 <= n <= r.left for n, r in zip(values, place.readers, strict=True)):
            seen[values] += 1
            if seen[values] == 1 or cost < 2:
                yield cost, size
    if (alike := min(map(_rows_alike, place.readers))) > 2:
        yield _FIXED_COST + (len(place.readers) == 1), Size.fixed(alike)


def _rows_alike(reader: Reader) -> int:
    rows = reader.rows[reader.at : reader.at + _MOST_FIXED_ROWS]
    return next((i for i, row in enumerate(rows) if _form(row) != _form(reader.row)), len(rows))


def _endings(place: Place) -> Iterator[Costed[Stop]]:
    last, *others = {tuple(reader.rows[-1]) for reader in place.readers}
    if not others and len(set(last)) == 1 and _SENTINEL.fullmatch(last[0]):
        # A single 0 ends many an input by chance.
        yield _SENTINEL_COST + 2 * (last == ("0",)), last
    yield _UNTIL_END_COST, None


def _block(reader: Reader, stop: Stop) -> list[Row]:
    """The first rows and the last of a repeat of one line."""
    if isinstance(stop, Size):
        count = stop.value(reader.scope)
    else:
        count = reader.left - bool(stop)
    end = reader.at + count
    return [*reader.rows[reader.at : min(end, reader.at + _ROWS_LOOKED_AT)], reader.rows[end - 1]]


def _form(row: Row) -> tuple[int, bool]:
    return len(row), bool(row) and row[0][-1].isdigit()


def _is_mixed(blocks: list[list[Row]]) -> bool:
    """Whether rows that would be one column hold both numbers and words."""
    return all(_ends_differ(block) or _gives_lengths(block) for block in blocks)


def _ends_differ(block: list[Row]) -> bool:
    first, last = block[0][0], block[-1][0]
    return first[-1].isdigit() != last[-1].isdigit() and len(first) != len(last)


def _gives_lengths(block: list[Row]) -> bool:
    """Every other row is the length of the next, which may be a string of digits."""
    pairs = [*zip(block[:-1:2], block[1:-1:2], strict=False)]
    return len(pairs) > 1 and all(whole(count[0]) == len(word[0]) for count, word in pairs)


def _skipping_cost(count: Field, item: Item) -> float:
    if count in (used := counts_in((item,))):
        return 0
    return _SKIPPED_COUNT_COST + _FIXED_COST * (isinstance(item, Repeat) and not used)


def _matrix_cost(place: Place, stop: Stop, line: Line) -> float:
    """Rows that always hold 2 to 4 values are records, unless the input starts with `h w`."""
    width, *others = {len(reader.row) for reader in place.readers}
    size = line.fields[-1].size
    if not (size and isinstance(stop, Size)):
        return 0
    if stop.fields and [*stop.fields, *size.fields] == place.numbers[:2]:
        return 0
    if width <= 4 and not others:
        return _NARROW_MATRIX_COST
    return _REUSE_COST * (size == stop)


def _are_edges(place: Place, stop: Stop, blocks: list[list[Row]]) -> bool:
    """Whether rows counted by the second number start with two that the first one bounds."""
    if not (isinstance(stop, Size) and stop.template == "{0}"):
        return False
    if [*stop.fields] != place.numbers[1:2]:
        return False
    return all(
        len(row) > 1 and 0 <= min(ends := [*map(whole, row[:2])]) < max(ends) <= most
        for reader, block in zip(place.readers, blocks, strict=True)
        for most in [reader.scope[place.numbers[0]]]
        for row in block
    )


def _triangles(stop: Stop, blocks: list[list[Row]]) -> Iterator[Size]:
    """The widths of rows that grow from one value, or shrink to one."""
    if all(max(map(len, block)) < _FEWEST_TRIANGLE_ROWS for block in blocks):
        return
    if all(len(block[0]) == 1 for block in blocks):
        yield Size("{row}", lambda row: row, by_row=True)
    if isinstance(stop, Size) and all(len(block[-1]) == 1 for block in blocks):
        yield Size(
            counted_up(stop.template, 1) + " - {row}",
            lambda *values: stop.formula(*values[:-1]) + 1 - values[-1],
            stop.fields,
            by_row=True,
        )


def _choices(blocks: list[list[Row]]) -> Iterator[Costed[OneOf]]:
    """Rows of several widths, where a short first word tells the width."""
    widths: dict[str, int] = {}
    for row in (row for block in blocks for row in block):
        if widths.setdefault(row[0], len(row)) != len(row) or len(widths) > _MOST_OPTIONS:
            return
    keywords = all(re.fullmatch(r"[0-9]|[^0-9\"\\]{1,20}", word) for word in widths)
    if keywords and len(set(widths.values())) > 1 and max(widths.values()) <= _MOST_SINGLES:
        options = {word: _singles(width - 1) for word, width in sorted(widths.items())}
        yield 4 + sum(widths.values()), OneOf(options)
