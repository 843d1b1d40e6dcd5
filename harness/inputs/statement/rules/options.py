"""Reads a list of the values or letters that something may have: "`a`, `b` or digits"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from harness.inputs.statement.formulas import DOTS, is_integer, split
from harness.inputs.statement.phrases.table import Meaning, Phrase

_MOST_IN_A_RANGE = 100
"""The most values that the dots of a range such as `1, ..., 9` expand to."""


class Options(NamedTuple):
    """A list of allowed values or letters."""

    values: tuple[str, ...]
    are_letters: bool
    """Whether it includes a stock set, such as the digits, and so is not a list of numbers."""
    end: int
    """The index of the phrase after the list."""
    is_cut_short: bool
    """Whether the list seems to continue with words that no table has."""


def options_at(phrases: Sequence[Phrase], start: int) -> Options | None:
    """Returns the list that starts at `phrases[start]`, or None if none does."""
    values: list[str] = []
    stock_letters: list[str] = []
    end = start
    is_joined = True
    are_letters = False
    for number, phrase in enumerate(phrases[start:], start):
        if phrase.meaning is Meaning.LETTERS:
            values += stock_letters
            stock_letters = _spelled_out(phrase.value)
            are_letters = True
            is_joined = False
            end = number + 1
        elif listed_values := _values_at(phrases, number):
            # In "the digits 0 and 1", the list takes the place of the stock set.
            if is_joined:
                values += stock_letters
            values += listed_values
            stock_letters = []
            end = number + 1
        elif number == start:
            return None
        elif phrase.meaning is Meaning.THROUGH and values:
            values.append(DOTS)
        elif _joins(phrase):
            is_joined = True
        elif not _is_padding(phrase):
            break

    values = _without_dots([*values, *stock_letters])
    is_lone_number = len(values) == 1 and phrases[start].meaning is Meaning.FORMULA
    if not values or is_lone_number:
        return None
    return Options(tuple(dict.fromkeys(values)), are_letters, end, _goes_on(phrases[end:]))


def _joins(phrase: Phrase) -> bool:
    return phrase.meaning in (Meaning.AND, Meaning.OR) or phrase.text in (",", "/")


def _is_padding(phrase: Phrase) -> bool:
    return phrase.meaning is Meaning.FILLER or phrase.value in ("letter", "letters")


def _goes_on(following: Sequence[Phrase]) -> bool:
    """Whether an unknown word continues the list, as in "letters and underscores"."""
    rest = [phrase for phrase in following if phrase.meaning is not Meaning.NOUN][:2]
    return len(rest) == 2 and _joins(rest[0]) and rest[1].meaning is Meaning.WORD


def _values_at(phrases: Sequence[Phrase], number: int) -> list[str]:
    """Returns the values that one literal or formula lists.

    A count, as in "3 letters", has none.
    """
    phrase = phrases[number]
    if phrase.meaning is Meaning.LITERAL:
        is_range = re.fullmatch(r"[a-z]-[a-z]|[A-Z]-[A-Z]|\d-\d", phrase.value)
        if is_range:
            return _spelled_out(phrase.value)
        return [phrase.value]
    is_a_count = any(after.meaning is Meaning.NOUN for after in phrases[number + 1 : number + 2])
    if phrase.meaning is not Meaning.FORMULA or is_a_count:
        return []
    parts = [part.replace(" ", "") for part in split(phrase.value, ",") if part]
    if not all(is_integer(part) or part == DOTS for part in parts):
        return []
    return parts


def _spelled_out(letters: str) -> list[str]:
    """Expands ranges: `a-c_` gives a, b, c and _."""
    return _without_dots([DOTS if part == "-" else part for part in letters])


def _without_dots(values: Sequence[str]) -> list[str]:
    """Replaces each `...` with the integers or the characters between its neighbours."""
    result: list[str] = []
    for before, value, after in zip(["", *values], values, [*values[1:], ""], strict=False):
        if value != DOTS:
            result.append(value)
        elif is_integer(before) and is_integer(after):
            result += map(str, range(int(before) + 1, int(after))[:_MOST_IN_A_RANGE])
        elif len(before) == len(after) == 1:
            result += map(chr, range(ord(before) + 1, ord(after))[:_MOST_IN_A_RANGE])
    return result
