"""Edits that change several places alike, so that a structure of the input may survive them.

One changed value breaks a symmetry, a total, or the match between a name and its uses.
"""

from typing import Any, TypeVar

from harness.inputs.dice import Dice
from harness.inputs.mutation.joining import joined
from harness.inputs.mutation.lists import Lists, one_test
from harness.inputs.view import Changes, Column

C = TypeVar("C")

_JOINED_SHARE = 0.2
_REARRANGED_SHARE = 0.4
_ONE_TEST_SHARE = 0.7
_MIRRORED_SHARE = 0.7
_MOST_ROWS = 10_000
"""A count of things that the input does not list may be huge."""


def structural_mutant(structure: Lists[C], mate: Lists[C], dice: Dice) -> C | None:
    """A candidate by one such edit, which may join it to `mate`. None if the edit does not fit."""
    way = dice.random()
    if way < _JOINED_SHARE:
        return joined(structure, mate, dice)
    if dice.random() < _ONE_TEST_SHARE:
        structure = one_test(structure, dice)
    if way < _JOINED_SHARE + _REARRANGED_SHARE and structure.counts:
        return _rearranged(structure, dice)
    if not (columns := _major_columns(structure)):
        return None
    column = dice.choice(columns)
    if way < 0.8:
        return structure.edited(_pair_changed(column, *_two_rows(len(column.values), dice), dice))
    if way < 0.93 or column.domain:
        return structure.edited(_renamed(structure, column, dice))
    return structure.edited(_scaled(structure, column, dice))


def _major_columns(structure: Lists[object]) -> list[Column]:
    return [column for column in structure.columns if not column.is_minor]


def _two_rows(length: int, dice: Dice) -> tuple[int, int]:
    """In order. Mostly they are as far from the start as from the end."""
    one = dice.between(0, length - 1)
    if dice.random() < _MIRRORED_SHARE:
        other = length - 1 - one
    else:
        other = dice.between(0, length - 1)
    return min(one, other), max(one, other)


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
    early, late = first, second + 2
    if dice.random() < 0.5:
        early, late = _two_rows(length + 2, dice)
    picks.insert(early, first)
    picks.insert(late, second)
    longer = structure.rearranged(count, row, picks)
    columns = [column for column in _major_columns(longer) if len(column.values) == len(picks)]
    changes: dict[Column, Any] = {}
    for column in columns:
        if dice.random() < 0.5:
            changes |= _pair_changed(column, early, late, dice)
    return longer.edited(changes)


def _pair_changed(column: Column, first: int, second: int, dice: Dice) -> Changes:
    """Two values move the same way, or by as much in opposite ways."""
    values = list(column.values)
    new = _other_value(column, values[first], dice)
    if column.domain:
        values[second] = new
    else:
        values[second] += dice.choice((-1, 1)) * (new - values[first])
    values[first] = new
    return {column: values}


def _renamed(structure: Lists[object], column: Column, dice: Dice) -> Changes:
    """One value becomes another wherever it stands. The other may become the first."""
    old = dice.choice(column.values)
    new = _other_value(column, old, dice)
    if dice.random() < 0.5:
        names = {old: new, new: old}
    else:
        names = {old: new}
    return {
        each: [names.get(value, value) for value in each.values]
        for each in _alone_or_alike(structure, column, dice)
    }


def _scaled(structure: Lists[object], column: Column, dice: Dice) -> Changes:
    """All values are multiplied by one number, or have one added, up to as far as they can go."""
    columns = _alone_or_alike(structure, column, dice)
    high = min(each.ceiling for each in columns)
    largest = max(1, *(abs(value) for each in columns for value in each.values))
    factor, term = 1, 0
    if dice.random() < 0.6:
        factor = max(1, dice.choice((high // largest, dice.log_scale(2, high // largest))))
    else:
        term = dice.choice((high - largest, dice.log_scale(1, high - largest)))
    return {each: [factor * value + term for value in each.values] for each in columns}


def _alone_or_alike(structure: Lists[object], column: Column, dice: Dice) -> list[Column]:
    """The column, and mostly also the others that have its kind of values."""
    if dice.random() < 0.3:
        return [column]

    def kind(each: Column) -> object:
        return type(each.values[0]), bool(each.domain), structure.labelled_by(each)

    return [each for each in _major_columns(structure) if kind(each) == kind(column)]


def _other_value(column: Column, value: Any, dice: Dice) -> Any:
    if column.domain:
        return dice.choice(column.domain)
    near = value + dice.choice((-1, 1)) * dice.log_scale(1, 4)
    far = value + dice.choice((-1, 1)) * dice.log_scale(1, column.high - column.low + 1)
    return dice.choice((near, near, far, dice.choice(column.values)))
