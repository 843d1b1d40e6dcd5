"""Builds larger inputs from legal ones, by joining two of them or by repeating one.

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
"""How often all the lists of a test are concatenated, rather than those of one count."""
_AS_TESTS_SHARE = 0.2
"""How often a multi-test input is kept whole, rather than cut to one test first."""
_NEW_LABELS_SHARE = 0.85
"""How often labels, such as vertex numbers, are shifted so that the parts stay disjoint."""
_NEW_NAMES_SHARE = 0.4
"""How often each part's names get a suffix of their own."""


def joined(first: Lists[C], second: Lists[C], dice: Dice) -> C | None:
    """Returns the two inputs concatenated, or None if they have no lists, or not the same ones."""
    if dice.random() > _AS_TESTS_SHARE:
        first, second = one_test(first, dice), one_test(second, dice)
    if len(first.counts) != len(second.counts):
        return None
    counts = _counts_to_add(first, dice)
    if not counts:
        return None
    return first.joined([first, second], _plan_join([first, second], counts, dice))


def enlarged(structure: Lists[C], size: int, dice: Dice) -> C | None:
    """Returns the input repeated until a count reaches `size` or its bound.

    Returns None if it has no lists, or no room for a second copy. Dice in the same state repeat it
    in the same way at any size.
    """
    if dice.random() > _AS_TESTS_SHARE:
        structure = one_test(structure, dice)
    counts = _counts_to_add(structure, dice)
    if not counts:
        return None

    way = dice.choice(("copies", "copies", "copies", "copies", "each row", "pattern"))
    if way == "pattern" and size_of(structure):
        in_proportion = dice.random() < 0.5
        return resize(structure, size, in_proportion, dice.choice((continued, magnified)))

    # Rounding up reaches the bound exactly, but the last copy is cut short and may be illegal.
    round_copies = dice.choice((math.floor, math.floor, math.ceil))
    if way == "each row":
        count = dice.choice(counts)
        copies = round_copies(_most_copies(count, size))
        picks = [row for row in range(count.values[0]) for _ in range(copies)]
        if copies > 1:
            return structure.rearranged(count, 0, picks).edited({})
        return None

    copies = round_copies(min(_most_copies(count, size) for count in counts))
    parts = [structure] * copies
    if copies > 1:
        return structure.joined(parts, _plan_join(parts, counts, dice))
    return None


def _most_copies(count: Column, size: int) -> float:
    return min(size, count.high) / max(1, int(count.values[0]))


def _counts_to_add(structure: Lists[object], dice: Dice) -> list[Column]:
    """Chooses the counts to add up: that of the tests, or else all those of a test, or one."""
    single_counts = [count for count in structure.counts if len(count.values) == 1]
    test_counts = [count for count in single_counts if count.counts_tests]
    counts = [count for count in single_counts if not count.counts_tests]
    if test_counts and (not counts or test_counts[0].values[0] > 1):
        return test_counts[:1]
    if not counts or dice.random() < _ALL_COUNTS_SHARE:
        return counts
    return [dice.choice(counts)]


def _plan_join(parts: Sequence[Lists[object]], counts: list[Column], dice: Dice) -> Join:
    """Guesses how the parts combine: which columns get offsets, and which single numbers change."""
    first = parts[0]
    if counts[0].counts_tests:
        return Join(counts, {}, {})

    # For each count, the index at which each part's items start in the joined list.
    starts = {}
    for count in counts:
        place = first.counts.index(count)
        starts[count] = [0, *accumulate(part.counts[place].values[0] for part in parts[:-1])]

    list_columns = {column for count in first.counts for column in first.listed_by(count)}
    growing_columns = {column for count in counts for column in first.listed_by(count)}
    count_places = {count.place for count in first.counts}
    has_new_labels = dice.random() < _NEW_LABELS_SHARE
    renames = dice.random() < _NEW_NAMES_SHARE

    offsets: dict[Column, Sequence[int]] = {}
    changes = {}
    coordinates = []
    for column in first.columns:
        if column.domain or column.place in count_places:
            continue
        label_count = first.labelled_by(column)
        if column in growing_columns and label_count in starts and has_new_labels:
            offsets[column] = starts[label_count]
        elif column in growing_columns:
            coordinates.append(column)
        elif column not in list_columns and len(column.values) == 1:
            # A single number may stay, or scale like the k of "k of n", or be a label that
            # moves to the last part.
            value = column.values[0]
            in_last_part = value
            if label_count in starts:
                in_last_part += starts[label_count][-1]
            changes[column] = [dice.choice((value, value, value * len(parts), in_last_part))]
    return Join(
        counts, offsets | _coordinate_offsets(coordinates, len(parts), dice), changes, renames
    )


def _coordinate_offsets(
    columns: Sequence[Column], parts: int, dice: Dice
) -> dict[Column, list[int]]:
    """Returns offsets that leave the parts on top of each other, or put them in a line or a grid.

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
        return _offsets_along(columns, range(parts), spacing)
    if layout == "line" or width == 1:
        return _offsets_along(dice.choice(axes), range(parts), spacing)
    side = math.isqrt(parts - 1) + 1  # The side of the least square grid that holds all the parts.
    at = dice.choice((0, dice.between(0, width - 2)))
    across = _offsets_along(axes[at], [part % side for part in range(parts)], spacing)
    return across | _offsets_along(axes[at + 1], [part // side for part in range(parts)], spacing)


def _offsets_along(
    axis: Sequence[Column], cells: Sequence[int], spacing: str
) -> dict[Column, list[int]]:
    """Returns offsets that put each part in its cell of an axis, packed closely or spread out."""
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
    # If the parts would run past the upper bound, start from the lower bound instead.
    if least + step * cell_count > high:
        start = low - least + max(0, step - span - 1) // 2
    offsets = [start + step * cell for cell in cells]
    return dict.fromkeys(axis, offsets)
