"""Edits that put a program's constants into an input, or their neighbours, multiples or inverses.

A bug that needs m = 10⁹ + 7, or the inverse of 2 modulo that, is one value in a billion.
"""

import math
from collections.abc import Sequence
from typing import Any, TypeVar

from harness.inputs.dice import Dice
from harness.inputs.mutation.patterns import continued
from harness.inputs.mutation.values import random_stretch
from harness.inputs.view import Column, Structure

C = TypeVar("C")

_TRIES = 12
"""How many times `with_number` draws a column and a value, looking for ones within bounds."""
_COLUMNS_AT_ONCE = (1, 1, 2, 2, 3)
"""How many edits one mutant gets. An entry that is listed twice is twice as likely."""
_LEAST_MODULUS = 100
"""A smaller constant is not treated as a modulus."""
_OFFSETS = (0, 0, 0, 0, -1, 1)
"""Added to a planted value, so that a third of them are off by one."""


def with_number(structure: Structure[C], dice: Dice, constant: int) -> C | None:
    """Plants values related to `constant` in one column or a few. Returns None if none fit."""
    columns = [column for column in structure.columns if not column.domain]
    changes: dict[Column, list[int]] = {}
    edits_left = dice.choice(_COLUMNS_AT_ONCE)
    if not columns:
        return None

    for _ in range(_TRIES):
        column = dice.choice(columns)
        values = list(changes.get(column, column.values))
        other_column = dice.choice(columns)
        others = changes.get(other_column, other_column.values)
        edit = dice.choice((_set_one, _set_one, _set_stretch, _set_sum))
        edit(values, _related_value(constant, column, dice.choice(others), dice), dice)
        if column.has_guessed_bounds or column.low <= min(values) <= max(values) <= column.high:
            changes[column] = values
            edits_left -= 1
        if not edits_left:
            break

    if not changes:
        return None
    return structure.edited(changes)


def with_size(structure: Structure[C], dice: Dice, size: int) -> C | None:
    """Resizes one of the input's lists to `size`. Returns None if no list may be that long."""
    counts = [count for count in structure.counts if size <= count.high and not count.counts_tests]
    if not counts:
        return None
    count = dice.choice(counts)
    lengths = list(count.values)
    lengths[0] = size
    return structure.resized({count: lengths}, continued)


def with_word(structure: Structure[C], dice: Dice, word: str) -> C | None:
    """Plants `word` as a whole word, or inside a string. Returns None if there is no such place."""
    columns = [column for column in structure.columns if column.domain]
    if not columns:
        return None
    column = dice.choice(columns)
    values: list[Any] = list(column.values)
    letters = word.encode()
    row = dice.between(0, len(values) - 1)

    if isinstance(values[row], str):
        values[row] = word
    elif isinstance(values[row], bytes):
        values[row] = letters
    elif isinstance(column.values, bytes) or set(letters) <= set(column.domain):
        # The letters of bare text are bytes, whose domain is only a guess.
        room = max(0, len(values) - len(letters))
        start = dice.choice((0, 0, room, dice.between(0, room)))
        values[start : start + len(letters)] = letters[: len(values)]
    else:
        return None
    return structure.edited({column: values})


def near_word(word: str, words: Sequence[str], dice: Dice) -> str:
    """Returns the word, or a near miss that a search for it may trip over."""
    cut = dice.between(1, len(word) - 1)
    match dice.choice(("same",) * 4 + ("twice", "restart", "joined", "short", "changed", "back")):
        case "twice":
            return word + word
        case "restart":
            return word[:cut] + word
        case "joined":
            return word + dice.choice(words)
        case "short":
            return word[:cut] + word[cut + 1 :]
        case "changed":
            return word[:cut] + dice.choice(word) + word[cut + 1 :]
        case "back":
            return word[::-1]
    return word


def _related_value(constant: int, column: Column, other: int, dice: Dice) -> int:
    """Returns the constant, or a multiple, fraction, modular inverse or complement of it.

    `other` is some value of the input, to invert or to subtract.
    """
    value = constant
    small_factor = dice.choice((2, 2, 3, dice.between(2, 10)))
    match dice.choice(("same", "same", "multiple", "multiple", "part", "inverse", "complement")):
        case "multiple":
            most = max(2, column.high // constant)
            value *= dice.choice((small_factor, most, dice.log_scale(2, most)))
        case "part":
            value = dice.choice((constant // small_factor, math.isqrt(constant)))
        case "inverse":
            number = dice.choice((small_factor, small_factor, other))
            if constant >= _LEAST_MODULUS and math.gcd(number, constant) == 1:
                value = pow(number, -1, constant)
        case "complement":
            value = constant - other
    value += dice.choice(_OFFSETS)
    if column.low < 0 and dice.random() < 0.3:
        return -value
    return value


def _set_one(values: list[int], value: int, dice: Dice) -> None:
    values[dice.between(0, len(values) - 1)] = value


def _set_stretch(values: list[int], value: int, dice: Dice) -> None:
    stretch = random_stretch(len(values), dice)
    values[stretch] = [value] * (stretch.stop - stretch.start)


def _set_sum(values: list[int], total: int, dice: Dice) -> None:
    """Makes a stretch add up to `total`, so that a program's sum hits its modulus or infinity."""
    stretch = dice.choice((slice(0, len(values)), random_stretch(len(values), dice)))
    length = stretch.stop - stretch.start
    share, rest = divmod(total, length)
    values[stretch] = [share + 1] * rest + [share] * (length - rest)
