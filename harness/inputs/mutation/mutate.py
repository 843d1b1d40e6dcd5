"""Makes one random mutation of an input: of its values, or of its size."""

from typing import TypeVar

from harness.inputs.dice import Dice
from harness.inputs.mutation.resize import resize, size_of
from harness.inputs.mutation.values import changed_values, random_stretch
from harness.inputs.view import Structure

C = TypeVar("C")

_RESIZED_SHARE = 0.2
"""The share of mutations that change the size rather than the values."""
_CUT_BELOW = 0.3
_SCALED_BELOW = 0.5
"""Cumulative shares of the changes of size. Above the last, one list grows."""
_MOST_TO_CUT = 1 << 21
"""Longer lists are not cut: a cut enumerates what stays, and a count with no list may be huge."""


def mutate(structure: Structure[C], dice: Dice) -> C:
    """Returns a candidate with other values, or at another size."""
    wants_resizing = dice.random() < _RESIZED_SHARE or not structure.columns
    if wants_resizing and structure.counts:
        return _at_another_size(structure, dice)
    return structure.edited(changed_values(structure, dice))


def _at_another_size(structure: Structure[C], dice: Dice) -> C:
    """Cuts a stretch out of a list, or grows one list, or grows all of them together."""
    count = dice.choice(structure.counts)
    row = dice.between(0, len(count.values) - 1)
    length = count.values[row]

    roll = dice.random()
    if roll < _CUT_BELOW and 0 < length < _MOST_TO_CUT:
        gone = range(length)[random_stretch(length, dice)]
        return structure.without(count, row, gone)
    if roll < _SCALED_BELOW:
        size = size_of(structure)
        if size:
            return resize(structure, size + dice.log_scale(1, 2 * size))
    lengths = list(count.values)
    lengths[row] = min(count.high, length + dice.log_scale(1, length + 1))
    return structure.grown(count, lengths)
