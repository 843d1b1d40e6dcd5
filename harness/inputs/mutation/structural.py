"""Mutations that change several places together, so that a hidden invariant may survive.

Changing a single value would break a symmetry, a total, or the match between a name and its uses.
"""

from typing import Any, TypeVar

from harness.inputs.dice import Dice
from harness.inputs.mutation.joining import joined
from harness.inputs.mutation.lists import Lists, one_test
from harness.inputs.view import Changes, Column

C = TypeVar("C")

_JOINED_SHARE = 0.2
"""The share of mutants that join two inputs."""
_REARRANGED_SHARE = 0.4
"""The share that insert or delete two rows."""
_PAIR_CHANGED_BELOW = 0.8
_RENAMED_BELOW = 0.93
"""Cumulative shares for the remaining edits. Above the last, a column is scaled."""
_ONE_TEST_SHARE = 0.7
"""How often a multi-test input is first cut to one test."""
_MIRRORED_SHARE = 0.7
"""How often two rows are chosen as mirror images, so that a palindrome can survive."""
_MOST_ROWS = 10_000
"""Longer lists are not rearranged, because a count of items that are not listed may be huge."""


def structural_mutant(structure: Lists[C], mate: Lists[C], dice: Dice) -> C | None:
    """Applies one random edit, perhaps a join with `mate`. Returns None if it does not fit."""
    roll = dice.random()
    if roll < _JOINED_SHARE:
        return joined(structure, mate, dice)
    if dice.random() < _ONE_TEST_SHARE:
        structure = one_test(structure, dice)
    if roll < _JOINED_SHARE + _REARRANGED_SHARE and structure.counts:
        return _rearranged(structure, dice)

    columns = _major_columns(structure)
    if not columns:
        return None
    column = dice.choice(columns)
    if roll < _PAIR_CHANGED_BELOW:
        first, second = _two_rows(len(column.values), dice)
        return structure.edited(_pair_changed(column, first, second, dice))
    if roll < _RENAMED_BELOW or column.domain:
        return structure.edited(_renamed(structure, column, dice))
    return structure.edited(_scaled(structure, column, dice))


def _major_columns(structure: Lists[object]) -> list[Column]:
    return [column for column in structure.columns if not column.is_minor]


def _two_rows(length: int, dice: Dice) -> tuple[int, int]:
    """Returns two row indices in order. Usually they mirror each other about the middle."""
    row = dice.between(0, length - 1)
    if dice.random() < _MIRRORED_SHARE:
        other_row = length - 1 - row
    else:
        other_row = dice.between(0, length - 1)
    return min(row, other_row), max(row, other_row)


def _rearranged(structure: Lists[C], dice: Dice) -> C | None:
    """Inserts or deletes two rows."""
    count = dice.choice(structure.counts)
    row = dice.between(0, len(count.values) - 1)
    length = count.values[row]
    if not 0 < length < _MOST_ROWS:
        return None

    picks = list(range(length))
    first, second = _two_rows(length, dice)
    if dice.random() < 0.3:
        picks = [pick for pick in picks if pick not in (first, second)]
        if not picks:
            return None
        return structure.rearranged(count, row, picks).edited({})

    # The new rows are copies of those two: beside them, or at two other places.
    first_copy, second_copy = first, second + 2
    if dice.random() < 0.5:
        first_copy, second_copy = _two_rows(length + 2, dice)
    picks.insert(first_copy, first)
    picks.insert(second_copy, second)
    longer = structure.rearranged(count, row, picks)

    columns = [column for column in _major_columns(longer) if len(column.values) == len(picks)]
    changes: dict[Column, Any] = {}
    for column in columns:
        if dice.random() < 0.5:
            changes |= _pair_changed(column, first_copy, second_copy, dice)
    return longer.edited(changes)


def _pair_changed(column: Column, first: int, second: int, dice: Dice) -> Changes:
    """Changes two values together: to one letter or word, or by equal or opposite amounts."""
    values = list(column.values)
    new = _other_value(column, values[first], dice)
    if column.domain:
        values[second] = new
    else:
        values[second] += dice.choice((-1, 1)) * (new - values[first])
    values[first] = new
    return {column: values}


def _renamed(structure: Lists[object], column: Column, dice: Dice) -> Changes:
    """Replaces one value by another everywhere, or swaps the two."""
    old = dice.choice(column.values)
    new = _other_value(column, old, dice)
    if dice.random() < 0.5:
        names = {old: new, new: old}
    else:
        names = {old: new}
    return {
        other: [names.get(value, value) for value in other.values]
        for other in _columns_to_change(structure, column, dice)
    }


def _scaled(structure: Lists[object], column: Column, dice: Dice) -> Changes:
    """Multiplies all values by one number, or adds one number to them, within the bounds."""
    columns = _columns_to_change(structure, column, dice)
    high = min(other.ceiling for other in columns)
    largest = max(1, *(abs(value) for other in columns for value in other.values))
    factor, term = 1, 0
    if dice.random() < 0.6:
        factor = max(1, dice.choice((high // largest, dice.log_scale(2, high // largest))))
    else:
        term = dice.choice((high - largest, dice.log_scale(1, high - largest)))
    return {other: [factor * value + term for value in other.values] for other in columns}


def _columns_to_change(structure: Lists[object], column: Column, dice: Dice) -> list[Column]:
    """Returns the column, usually with all the others that hold the same kind of values."""
    if dice.random() < 0.3:
        return [column]

    def value_kind(other: Column) -> object:
        return type(other.values[0]), bool(other.domain), structure.labelled_by(other)

    return [other for other in _major_columns(structure) if value_kind(other) == value_kind(column)]


def _other_value(column: Column, value: Any, dice: Dice) -> Any:
    """Returns a replacement for `value`: a near one, a far one, or another from the column."""
    if column.domain:
        return dice.choice(column.domain)
    near = value + dice.choice((-1, 1)) * dice.log_scale(1, 4)
    far = value + dice.choice((-1, 1)) * dice.log_scale(1, column.high - column.low + 1)
    return dice.choice((near, near, far, dice.choice(column.values)))
