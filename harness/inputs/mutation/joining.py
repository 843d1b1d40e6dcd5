"""Larger inputs from legal ones, by joining two of them or by repeating one.

Side by side, legal inputs often make a legal one: two forests, two balanced strings, two sets of
circles that do not meet. Which values must move for that is guessed, and a validator judges.
"""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import TypeVar

from harness.inputs.dice import Dice
from harness.inputs.mutation.lists import Join, Lists, one_test
from harness.inputs.mutation.patterns import continued, magnified
from harness.inputs.mutation.resize import resize, size_of
from harness.inputs.view import Column

C = TypeVar("C")

_ALL_COUNTS_SHARE = 0.6
_AS_TESTS_SHARE = 0.2
_NEW_LABELS_SHARE = 0.85
_NEW_NAMES_SHARE = 0.4


def joined(first: Lists[C], second: Lists[C], dice: Dice) -> C | None:
    """One after the other. None if they have no lists, or not the same ones."""
    if dice.random() > _AS_TESTS_SHARE:
        first, second = one_test(first, dice), one_test(second, dice)
    if len(first.counts) != len(second.counts) or not (counts := _counts_to_add(first, dice)):
        return None
    return first.joined([first, second], _join([first, second], counts, dice))


def enlarged(structure: Lists[C], size: int, dice: Dice) -> C | None:
    """The input repeated until a count reaches `size`, or its bound. None if it has no lists.

    Equal dice repeat it in the same way at any size.
    """
    if dice.random() > _AS_TESTS_SHARE:
        structure = one_test(structure, dice)
    if not (counts := _counts_to_add(structure, dice)):
        return None
    way = dice.choice(("copies", "copies", "copies", "copies", "each row", "pattern"))
    if way == "pattern" and size_of(structure):
        return resize(structure, size, dice.random() < 0.5, dice.choice((continued, magnified)))
    # A last copy that is cut short reaches the very bound, but may break the promise.
    rounded = dice.choice((math.floor, math.floor, math.ceil))
    if way == "each row":
        count = dice.choice(counts)
        copies = rounded(_most_copies(count, size))
        picks = [row for row in range(count.values[0]) for _ in range(copies)]
        if copies > 1:
            return structure.rearranged(count, 0, picks).edited({})
        return None
    copies = rounded(min(_most_copies(count, size) for count in counts))
    parts = [structure] * copies
    if copies > 1:
        return structure.joined(parts, _join(parts, counts, dice))
    return None


def _most_copies(count: Column, size: int) -> float:
    return min(size, count.high) / max(1, int(count.values[0]))


def _counts_to_add(structure: Lists[object], dice: Dice) -> list[Column]:
    """The count of tests, or else all the counts of one test, or one of them."""
    single = [count for count in structure.counts if len(count.values) == 1]
    tests = [count for count in single if count.counts_tests]
    counts = [count for count in single if not count.counts_tests]
    if tests and (not counts or tests[0].values[0] > 1):
        return tests[:1]
    if not counts or dice.random() < _ALL_COUNTS_SHARE:
        return counts
    return [dice.choice(counts)]


def _join(parts: Sequence[Lists[object]], counts: list[Column], dice: Dice) -> Join:
    first = parts[0]
    if counts[0].counts_tests:
        return Join(counts, {}, {})
    # Where the things of each part start, among those of all the parts.
    starts = {}
    for count in counts:
        place = first.counts.index(count)
        starts[count] = [0, *accumulate(part.counts[place].values[0] for part in parts[:-1])]

    listed = {column for count in first.counts for column in first.listed_by(count)}
    growing = {column for count in counts for column in first.listed_by(count)}
    counted = {count.place for count in first.counts}
    has_new_labels = dice.random() < _NEW_LABELS_SHARE
    renames = dice.random() < _NEW_NAMES_SHARE
    offsets: dict[Column, Sequence[int]] = {}
    changes = {}
    coordinates = []
    for column in first.columns:
        if column.domain or column.place in counted:
            continue
        things = first.labelled_by(column)
        if column in growing and things in starts and has_new_labels:
            offsets[column] = starts[things]
        elif column in growing:
            coordinates.append(column)
        elif column not in listed and len(column.values) == 1:
            # It stays, or is a total such as the k of "k of n", or names a thing of the last part.
            value = column.values[0]
            if things in starts:
                in_last = value + starts[things][-1]
            else:
                in_last = value
            changes[column] = [dice.choice((value, value, value * len(parts), in_last))]
    return Join(counts, offsets | _moved_apart(coordinates, len(parts), dice), changes, renames)


def _moved_apart(columns: Sequence[Column], parts: int, dice: Dice) -> dict[Column, list[int]]:
    """Offsets that leave the parts on top of each other, or put them in a line or on a grid.

    An axis is all the columns, or one column of each table, as x and qx are in `x y` and `qx qy`.
    """
    tables: dict[object, list[Column]] = {}
    for column in columns:
        tables.setdefault(column.table, []).append(column)
    width = max(map(len, tables.values()), default=0)
    axes = [[table[at] for table in tables.values() if at < len(table)] for at in range(width)]
    layout = dice.choice(("on top", "on top", "all", "line", "grid", "grid"))
    spacing = dice.choice(("touching", "close", "close", "wide", "wide"))
    if layout == "on top" or not axes:
        return {}
    if layout == "all":
        return _along(columns, range(parts), spacing)
    if layout == "line" or width == 1:
        return _along(dice.choice(axes), range(parts), spacing)
    side, at = math.isqrt(parts - 1) + 1, dice.choice((0, dice.between(0, width - 2)))
    across = _along(axes[at], [part % side for part in range(parts)], spacing)
    return across | _along(axes[at + 1], [part // side for part in range(parts)], spacing)


def _along(axis: Sequence[Column], cells: Sequence[int], spacing: str) -> dict[Column, list[int]]:
    """Offsets that put each part in its cell of an axis: packed closely, or spread over it all."""
    least = min(min(column.values) for column in axis)
    span = max(max(column.values) for column in axis) - least
    low = max(column.low for column in axis)
    high = min(column.ceiling for column in axis)
    cell_count = max(cells) + 1
    widest = max(1, (high - low + 1) // cell_count)
    # Parts that touch make a chain: each begins where the last one ended.
    steps = {"touching": max(1, span), "close": span + 1, "wide": widest}
    step = min(widest, steps[spacing])
    start = 0
    if least + step * cell_count > high:
        start = low - least + max(0, step - span - 1) // 2
    offsets = [start + step * cell for cell in cells]
    return dict.fromkeys(axis, offsets)
