"""Extracts the numbers and words in a program's source, like a fuzzer's dictionary.

The source is only scanned with regular expressions, so any language will do. A misread constant
only wastes a few runs.
"""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

_LEAST_NUMBER = 11
"""Smaller constants are dropped, because small cases are already full of them."""
_MOST_BITS = 128
"""Longer constants are dropped. No machine integer is wider."""
_WORD_LENGTHS = range(2, 33)
"""Single letters and very long words are dropped."""

_LITERAL = r"(?:0[xX][0-9a-fA-F]{1,32}|\d[\d_']{0,50}(?:\.\d{0,20})?(?:[eE][+-]?\d\d?)?)"
_OPERAND = rf"{_LITERAL}[uUlLnf]{{0,3}}"
# Such as 2 * 10**5 + 5, 1e9 + 7 and (1LL << 61) - 1.
_NUMBER = (
    rf"(?:(?P<factor>{_OPERAND}) ?\* ?(?=\d))?(?P<base>{_OPERAND})"
    rf"(?: ?(?P<operator>\*\*|<<) ?(?P<power>\d\d?)\b)?"
    rf"(?:\)? ?(?P<sign>[+-]) ?(?P<offset>{_OPERAND}))?"
)
_STRING = r"""(?P<string>"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
_NAME = r"[^\W\d]\w*"
_PYTHON_TOKEN = re.compile(rf"#.*|{_STRING}|{_NAME}|{_NUMBER}")
_C_TOKEN = re.compile(rf"//.*|/\*[\s\S]*?(?:\*/|\Z)|#include.*|{_STRING}|{_NAME}|{_NUMBER}")


class Constants(NamedTuple):
    """The distinct numbers and words of a source, in order of first appearance."""

    numbers: tuple[int, ...] = ()
    words: tuple[str, ...] = ()

    def joined(self, other: "Constants") -> "Constants":
        """Returns the union of the two, in order and without duplicates."""
        numbers = dict.fromkeys((*self.numbers, *other.numbers))
        words = dict.fromkeys((*self.words, *other.words))
        return Constants(tuple(numbers), tuple(words))


def constants_in(source: str, is_python: bool) -> Constants:
    """Returns a source's constants, skipping comments and digits in names (the 64 of int64)."""
    numbers: list[int] = []
    words: list[str] = []
    token_pattern = _PYTHON_TOKEN if is_python else _C_TOKEN
    for token in token_pattern.finditer(source):
        if token["string"]:
            words += token["string"][1:-1].split()
        elif token["base"]:
            numbers += _values(token)

    numbers = [n for n in numbers if n >= _LEAST_NUMBER and n.bit_length() <= _MOST_BITS]
    words = [word for word in words if len(word) in _WORD_LENGTHS]
    # Joining removes the duplicates.
    return Constants().joined(Constants(tuple(numbers), tuple(words)))


def _values(token: re.Match[str]) -> Iterator[int]:
    """Yields a numeric expression's value without its offset, and then with it.

    In `2 * 10**5 + 5`, the part before the offset may be the problem's real bound.
    """
    value = _literal(token["base"])
    if token["operator"] == "**":
        value **= int(token["power"])
    elif token["operator"] == "<<":
        value <<= int(token["power"])
    if token["factor"]:
        value *= _literal(token["factor"])
    yield value
    if token["sign"] == "+":
        yield value + _literal(token["offset"])
    elif token["sign"] == "-":
        yield value - _literal(token["offset"])


def _literal(text: str) -> int:
    """Parses a numeric literal such as `0xFFu`, `1'000` or `1e9`, dropping any fraction."""
    if text[:2] in ("0x", "0X"):
        return int(text.rstrip("uUlLn"), 16)
    digits = text.rstrip("uUlLnf").replace("_", "").replace("'", "")
    return int(Decimal(digits))
