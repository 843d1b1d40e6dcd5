"""Reads a list of the values or letters that something may have: "`a`, `b` or digits"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from harness.inputs.statement.formulas import DOTS, is_integer, split
from harness.inputs.statement.phrases.table import Meaning, Phrase

_BETWEEN = (Meaning.AND, Meaning.OR, Meaning.FILLER)
_MOST_IN_A_RANGE = 100


class Options(NamedTuple):
    """The values, and the number of the phrase after them."""

    values: tuple[str, ...]
    are_letters: bool
    """They are a stock set, such as the digits, and so no numbers."""
    end: int


def options_at(phrases: Sequence[Phrase], start: int) -> Options | None:
    values: list[str] = []
    stock: list[str] = []
    end = start
    is_joined, are_letters = True, False
    for number in range(start, len(phrases)):
        phrase = phrases[number]
        if phrase.meaning is Meaning.LETTERS:
            values += stock
            stock, are_letters, is_joined = spelled_out(phrase.value), True, False
        elif listed := _values_of(phrase, are_letters):
            if _counts_what_follows(phrases, number):
                break
            # In "the digits 0 and 1", the list takes the place of the stock set.
            values += [*stock, *listed] if is_joined else listed
            stock = []
        elif number == start:
            return None
        elif phrase.meaning is Meaning.THROUGH and values:
            values.append(DOTS)
            continue
        elif (
            phrase.meaning in _BETWEEN
            or phrase.text in (",", "/")
            or phrase.value in ("letters", "letter")
        ):
            is_joined = (
                is_joined or phrase.meaning in (Meaning.AND, Meaning.OR) or phrase.text == ","
            )
            continue
        else:
            break
        end = number + 1
    values = _without_dots([*values, *stock])
    is_lone_formula = len(values) == 1 and phrases[start].meaning is Meaning.FORMULA
    if not values or is_lone_formula:
        return None
    return Options(tuple(dict.fromkeys(values)), are_letters, end)


def _counts_what_follows(phrases: Sequence[Phrase], number: int) -> bool:
    after = phrases[number + 1 : number + 2]
    is_formula = phrases[number].meaning is Meaning.FORMULA
    return is_formula and bool(after) and after[0].meaning is Meaning.NOUN


def _values_of(phrase: Phrase, are_letters: bool) -> list[str]:
    if phrase.meaning is Meaning.LITERAL:
        is_range = re.fullmatch(r"[a-z]-[a-z]|[A-Z]-[A-Z]|\d-\d", phrase.value)
        return spelled_out(phrase.value) if is_range else [phrase.value]
    if phrase.meaning is not Meaning.FORMULA:
        return []
    parts = [part.replace(" ", "") for part in split(phrase.value, ",") if part]
    if all(is_integer(part) or part == DOTS for part in parts):
        return parts
    return []


def spelled_out(letters: str) -> list[str]:
    """`a-c_` is a, b, c and _."""
    return _without_dots([DOTS if part == "-" else part for part in letters])


def _without_dots(values: Sequence[str]) -> list[str]:
    result: list[str] = []
    for before, value, after in zip(["", *values], values, [*values[1:], ""], strict=False):
        if value != DOTS:
            result.append(value)
        elif is_integer(before) and is_integer(after):
            result += map(str, range(int(before) + 1, int(after))[:_MOST_IN_A_RANGE])
        elif len(before) == len(after) == 1:
            result += map(chr, range(ord(before) + 1, ord(after))[:_MOST_IN_A_RANGE])
    return result
