"""Proposes the items that may come next in a layout, each with a cost.

The cost says how unusual the item would be in a real input format. Only the sums matter: the search
in search.py returns the cheapest layout that reads every sample.
"""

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
from harness.inputs.draft.reading import Reader, parse_count
from harness.inputs.spec.parsing.dotted import counted_up

T = TypeVar("T")
Costed = tuple[float, T]
"""A (cost, candidate) pair."""

# The scale: a line costs 1, and each single value on it 1 more.
REPEAT_COST = 1.4
_ARRAY_COST = 1.4
_FIXED_COST = 4  # A number of rows that no field gives.
_SENTINEL_COST = 3  # Rows up to a closing row, such as `0 0`.
_LONE_ZERO_COST = 2  # Added if that row is a single 0, which ends many an input by chance.
_UNTIL_END_COST = 9  # Rows up to the end of the file.
_UNCOUNTED_COST = 16  # A line of any length.
_MIXED_COST = 4  # A column that holds both numbers and words.
_RANK_COST = 0.05  # For each earlier unused count that a size passes over.
_REUSE_COST = 0.3  # A count that is used a second time.
_NARROW_MATRIX_COST = 2.8  # A matrix whose rows are short enough to be records.
_SKIPPED_COUNT_COST = 1  # An item that ignores the lone count on the line before it.
_TRIANGLE_COST = 3.4  # Rows that grow or shrink by one value.
_TESTS_COST = 0.5  # A counted repeat of several lines.
_ONE_OF_COST = 4  # Rows whose first word gives their width.
_EDGES_BONUS = 1.7  # Subtracted for rows that look like the edges of a graph.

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
"""The sizes that are tried, as (cost, spelling in the spec, function of the counts)."""

_MOST_SINGLES = 8
"""A line with more values than this is an array, and not a list of named values."""
_MOST_BEFORE_ARRAY = 4
"""The most single values that may precede an array on its line."""
_MOST_OPTIONS = 8
"""The most keywords in a `one of`."""
_FEWEST_FIXED_ROWS = 3
"""Fewer similar rows without a count are read as separate lines."""
_MOST_FIXED_ROWS = 128
"""The most rows in a repeat whose count is a constant."""
_ROWS_LOOKED_AT = 60
"""How many of a repeat's first rows are examined to set its cost."""
_FEWEST_TRIANGLE_ROWS = 3
"""A triangle is proposed only if some row has this many values."""
_SENTINEL = re.compile(r"0|-1|END|end|EOF|[#.*]")


def simple_items(place: Place, before: Layout) -> list[Costed[Item]]:
    """Returns the lines and one-line repeats that may follow `before`, the cheapest first.

    They are proposed from the first rows at `place`, so they may still fail on later rows.
    """
    used_counts = counts_in(before)
    lines_by_readers = {place.readers: _lines(place, used_counts)}
    found: list[Costed[Item]] = [*lines_by_readers[place.readers]]

    for cost, stop in (*_row_counts(place, used_counts), *_endings(place)):
        body_place = place.entering(stop)
        if not body_place.readers:
            continue
        if body_place.readers not in lines_by_readers:
            lines_by_readers[body_place.readers] = _lines(body_place, used_counts)

        blocks = [_block(reader, stop) for reader in body_place.readers]
        if _is_mixed(blocks):
            cost += REPEAT_COST + _MIXED_COST
        else:
            cost += REPEAT_COST
        bonus = _EDGES_BONUS if _are_edges(body_place, stop, blocks) else 0

        for line_cost, line in lines_by_readers[body_place.readers]:
            if line.fields[-1].size:
                line_cost += _matrix_cost(body_place, stop, line)
            else:
                line_cost -= bonus
            found.append((cost + line_cost, Repeat(stop, (line,))))
        for choice_cost, choice in _one_ofs(blocks):
            found.append((cost + choice_cost, Repeat(stop, (choice,))))
        for width in _triangles(stop, blocks):
            found.append((cost + _TRIANGLE_COST, Repeat(stop, (Line((Field(width),)),))))

    # A small number on a line of its own usually counts the next values, or letters.
    if before and isinstance(before[-1], Line) and [*before[-1].fields] == place.counts[-1:]:
        (count,) = before[-1].fields
        # Whether each next row is one word, of that many letters.
        counts_letters = all([*map(len, r.row)] == [r.scope[count]] for r in place.readers)
        if not counts_letters:
            found = [(cost + _skipping_cost(count, item), item) for cost, item in found]
    return sorted(found, key=lambda costed: costed[0])


def counts_of_tests(place: Place, before: Layout) -> Iterator[Costed[Stop]]:
    """Yields the ways in which a repeat of several lines, such as a list of tests, may end."""
    if not before:
        yield from _endings(place)
        return
    last = before[-1]
    if isinstance(last, Line):
        used = counts_in(before)
        for cost, size in _sizes(place.counts, used):
            if size.template == "{0}" and (size.fields[0] in last.fields or len(before) <= 2):
                yield cost + _TESTS_COST, size


def _sizes(counts: list[Field], used: set[Field]) -> Iterator[Costed[Size]]:
    """Yields every formula over the counts.

    Using each count once, in the order in which the input gives them, is cheapest.
    """
    unused = [field for field in counts if field not in used]
    rank = {field: _RANK_COST * unused.index(field) for field in unused}
    for cost, template, formula in _FORMULAS:
        arity = 2 if "{1}" in template else 1
        for fields in combinations(counts, arity):
            order_cost = sum(rank.get(field, _REUSE_COST) for field in fields)
            yield cost + order_cost, Size(template, formula, fields)


def _lines(place: Place, used: set[Field]) -> list[Costed[Line]]:
    """Returns the lines that fit the next row of every sample."""
    found: list[Costed[Line]] = []
    widths = [len(reader.row) for reader in place.readers]
    if min(widths) == max(widths) > _MOST_SINGLES:
        found.append((1 + _MOST_SINGLES, Line((Field(Size.fixed(widths[0])),))))
    elif min(widths) == max(widths) > 0:
        found.append((1 + widths[0], _singles(widths[0])))
    if min(widths) > 0:
        found.append((_UNCOUNTED_COST, Line((Field(Size.rest_of_line()),))))

    # An array, after `single_count` single values.
    for single_count in range(min(min(widths), _MOST_BEFORE_ARRAY) + 1):
        singles = _singles(single_count)
        readers = tuple(reader.copy() for reader in place.readers)
        for reader in readers:
            reader.take_start(singles)
        # An array that shares its line is nearly always counted on that line.
        counts = [f for f in Place(readers).counts if single_count <= 1 or f in singles.fields]
        for cost, size in _sizes(counts, used):
            lengths = (size.value(reader.scope) for reader in readers)
            # A total of 0 fits any sample: that line is blank, and so is not among the rows.
            if all(single_count + n in (w, 0) for n, w in zip(lengths, widths, strict=True)):
                sharing_cost = _shared_line_cost(singles, size, widths)
                line = Line((*singles.fields, Field(size)))
                found.append((1 + single_count + _ARRAY_COST + cost + sharing_cost, line))
    return found


def _shared_line_cost(singles: Line, size: Size, widths: list[int]) -> int:
    """Returns the extra cost of an array that follows single values on its line."""
    if not singles.fields:
        return 0
    is_counted_on_line = set(size.fields) <= set(singles.fields)
    cost = 1 if is_counted_on_line else 3
    if min(widths) == max(widths):  # Then the line may as well hold only single values.
        cost += 2
    return cost


def _singles(count: int) -> Line:
    return Line(tuple(Field() for _ in range(count)))


def _row_counts(place: Place, used: set[Field]) -> Iterator[Costed[Stop]]:
    """Yields the sizes that could count the next rows, and a fixed count of similar rows."""
    seen: Counter[tuple[int, ...]] = Counter()
    for cost, size in _sizes(place.counts, used):
        values = tuple(size.value(reader.scope) for reader in place.readers)
        if all(0 <= n <= r.rows_left for n, r in zip(values, place.readers, strict=True)):
            seen[values] += 1
            # Of formulas that agree in every sample, keep the first and any that is cheap.
            if seen[values] == 1 or cost < 2:
                yield cost, size

    similar_rows = min(map(_rows_alike, place.readers))
    if similar_rows >= _FEWEST_FIXED_ROWS:
        fixed_cost = _FIXED_COST
        if len(place.readers) == 1:  # One sample is weak evidence of a constant.
            fixed_cost += 1
        yield fixed_cost, Size.fixed(similar_rows)


def _rows_alike(reader: Reader) -> int:
    """Counts the consecutive rows, from the next one, that have the same `_form`."""
    rows = reader.rows[reader.at : reader.at + _MOST_FIXED_ROWS]
    return next((i for i, row in enumerate(rows) if _form(row) != _form(reader.row)), len(rows))


def _endings(place: Place) -> Iterator[Costed[Stop]]:
    """Yields the ends of a repeat without a count: a sentinel row, or the end of the file."""
    # A sentinel is the last row of every sample, and repeats one word, as `0 0` does.
    last_row, *other_last_rows = {tuple(reader.rows[-1]) for reader in place.readers}
    if not other_last_rows and len(set(last_row)) == 1 and _SENTINEL.fullmatch(last_row[0]):
        if last_row == ("0",):
            yield _SENTINEL_COST + _LONE_ZERO_COST, last_row
        else:
            yield _SENTINEL_COST, last_row
    yield _UNTIL_END_COST, None


def _block(reader: Reader, stop: Stop) -> list[Row]:
    """Returns the first rows and the last row that a one-line repeat would read."""
    if isinstance(stop, Size):
        count = stop.value(reader.scope)
    elif stop:
        count = reader.rows_left - 1  # All but the sentinel.
    else:
        count = reader.rows_left
    end = reader.at + count
    return [*reader.rows[reader.at : min(end, reader.at + _ROWS_LOOKED_AT)], reader.rows[end - 1]]


def _form(row: Row) -> tuple[int, bool]:
    """Returns a row's width, and whether it seems to start with a number."""
    return len(row), bool(row) and row[0][-1].isdigit()


def _is_mixed(blocks: list[list[Row]]) -> bool:
    """Whether rows that would be one column hold both numbers and words."""
    return all(_ends_differ(block) or _gives_lengths(block) for block in blocks)


def _ends_differ(block: list[Row]) -> bool:
    first, last = block[0][0], block[-1][0]
    return first[-1].isdigit() != last[-1].isdigit() and len(first) != len(last)


def _gives_lengths(block: list[Row]) -> bool:
    """Whether every other row is the length of the next, which may be a string of digits."""
    pairs = [*zip(block[:-1:2], block[1:-1:2], strict=False)]
    return len(pairs) > 1 and all(parse_count(count[0]) == len(word[0]) for count, word in pairs)


def _skipping_cost(count: Field, item: Item) -> float:
    """Returns the extra cost of `item` if it does not use the count that stands just before it."""
    used = counts_in((item,))
    if count in used:
        return 0
    if isinstance(item, Repeat) and not used:
        return _SKIPPED_COUNT_COST + _FIXED_COST
    return _SKIPPED_COUNT_COST


def _matrix_cost(place: Place, stop: Stop, line: Line) -> float:
    """Returns the extra cost of reading repeated rows as arrays.

    Rows that always hold the same few values, at most 4, are more likely records, unless the input
    starts with `h w`.
    """
    width, *other_widths = {len(reader.row) for reader in place.readers}
    size = line.fields[-1].size
    if not (size and isinstance(stop, Size)):
        return 0
    if stop.fields and [*stop.fields, *size.fields] == place.numbers[:2]:
        return 0
    if width <= 4 and not other_widths:
        return _NARROW_MATRIX_COST
    if size == stop:
        return _REUSE_COST
    return 0


def _are_edges(place: Place, stop: Stop, blocks: list[list[Row]]) -> bool:
    """Whether the rows look like edges: after `n m`, m rows that start with two vertices."""
    if not (isinstance(stop, Size) and stop.template == "{0}"):
        return False
    if [*stop.fields] != place.numbers[1:2]:
        return False

    for reader, block in zip(place.readers, blocks, strict=True):
        vertex_count = reader.scope[place.numbers[0]]
        for row in block:
            if len(row) < 2:
                return False
            ends = [*map(parse_count, row[:2])]
            if not 0 <= min(ends) < max(ends) <= vertex_count:
                return False
    return True


def _triangles(stop: Stop, blocks: list[list[Row]]) -> Iterator[Size]:
    """Yields the row width of a triangle, whose rows grow from one value or shrink to one."""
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


def _one_ofs(blocks: list[list[Row]]) -> Iterator[Costed[OneOf]]:
    """Yields a `one of` if the rows differ in width, and a short first word gives the width."""
    widths: dict[str, int] = {}
    for row in (row for block in blocks for row in block):
        if widths.setdefault(row[0], len(row)) != len(row) or len(widths) > _MOST_OPTIONS:
            return
    are_keywords = all(re.fullmatch(r"[0-9]|[^0-9\"\\]{1,20}", word) for word in widths)
    if are_keywords and len(set(widths.values())) > 1 and max(widths.values()) <= _MOST_SINGLES:
        options = {word: _singles(width - 1) for word, width in sorted(widths.items())}
        yield _ONE_OF_COST + sum(widths.values()), OneOf(options)
