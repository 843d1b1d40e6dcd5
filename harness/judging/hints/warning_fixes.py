"""The warnings of GCC that may explain a failure, each with the edit that would silence it.

An edit is only an experiment on one line's text. If it misreads the line, the result does not
build or does not pass, and the warning is not named.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

_LONE_EQUALS = re.compile(r"(?<![-+*/%&|^<>=!])=(?!=)")
"""An `=` that is no part of an operator such as `==`, `<=` or `+=`."""
_CONDITION_START = re.compile(r"\b(?:if|while)\s*\(")
_OPERAND = r"(?:[\w.~]|\[[^\]]*\]|\((?:[^()]|\([^()]*\))*\))+"
"""A name or a number, with any subscripts, calls or brackets, nested up to two deep."""
_SHIFTED = rf"{_OPERAND}(?:\s*(?:<<|>>)\s*{_OPERAND})?"
_BITS_COMPARED = re.compile(rf"(?<![\w.])({_SHIFTED}\s*[&|^]\s*{_SHIFTED})(?=\s*(?:[=!]=|[<>]))")
"""The `a & b` of `a & b == c`. Either operand may be a shift."""
_CHAINED_COMPARISON = re.compile(rf"([<>]=?|==)\s*({_OPERAND})\s*(?=[<>]=?|==)")
"""The `< b` of `a < b < c`."""
_INT_FACTOR = re.compile(r"(?<![\w.])(\d+)(?=\s*(?:<<|\*))")
"""An integer literal to the left of `<<` or `*`."""
_CONVERSION = re.compile(r"%%|(?P<start>%[-+ #0-9.]*)(?:hh|ll|[hlLzjt]|I64)?[a-zA-Z]")
"""A conversion in a format string. `start` is the `%` with its flags and width."""
_FORMAT_COMES_SECOND = re.compile(r"\b[fs](?:printf|scanf)\b")
_CONVERSION_FOR_TYPE = {
    "int": "d",
    "unsigned int": "u",
    "long int": "ld",
    "long unsigned int": "lu",
    "long long int": "lld",
    "long long unsigned int": "llu",
    "float": "f",
    "double": "lf",
    "long double": "Lf",
}
_LONGEST_LINE = 500
"""Longer source lines are not edited."""


class Mend(NamedTuple):
    """A kind of warning, and the edit that fixes it."""

    message: re.Pattern[str]
    edit: Callable[[str, re.Match[str]], str]
    """Takes the line and the match of the warning's message, and returns the new line."""
    wording: str
    """The words that go before "this input passes" in the report."""

    def applied(self, line: str, message: str) -> str:
        """Returns the fixed line, or the same line if the warning is of another kind."""
        match = self.message.search(message)
        if match is None or len(line) > _LONGEST_LINE:
            return line
        return self.edit(line, match)


def _assignment_to_comparison(line: str, _: re.Match[str]) -> str:
    """`if (a = b)` becomes `if (a == b)`."""
    condition = _CONDITION_START.search(line)
    start = condition.end() if condition else 0
    return line[:start] + _LONE_EQUALS.sub("==", line[start:], count=1)


def _bracket_bits(line: str, _: re.Match[str]) -> str:
    """`a & b == c` becomes `(a & b) == c`."""
    return _BITS_COMPARED.sub(r"(\1)", line)


def _split_comparison(line: str, _: re.Match[str]) -> str:
    """`a < b < c` becomes `a < b && b < c`."""
    return _CHAINED_COMPARISON.sub(r"\1 \2 && \2 ", line)


def _widen_constants(line: str, _: re.Match[str]) -> str:
    """`1 << n` becomes `1LL << n`."""
    return _INT_FACTOR.sub(r"\1LL", line)


def _fit_format(line: str, message: re.Match[str]) -> str:
    """Makes a printf or scanf conversion fit its argument's type: `%d` becomes `%lld`, say."""
    right_conversion = _CONVERSION_FOR_TYPE.get(message["type"].rstrip("* "))
    format_start = max(0, line.find('"'))
    # A literal `%%` has no `start`, and takes no argument.
    conversions = [found for found in _CONVERSION.finditer(line, format_start) if found["start"]]
    # GCC counts the arguments from 1, and the format among them.
    first_argument = 3 if _FORMAT_COMES_SECOND.search(line) else 2
    place = int(message["argument"]) - first_argument
    if right_conversion is None or place not in range(len(conversions)):
        return line
    wrong_conversion = conversions[place]
    return line[: wrong_conversion.end("start")] + right_conversion + line[wrong_conversion.end() :]


MENDS = (
    Mend(re.compile("assignment used as truth value"), _assignment_to_comparison, "With `==`"),
    Mend(
        re.compile("parentheses around comparison in operand of .[&|^]"),
        _bracket_bits,
        "With the bit operation in parentheses",
    ),
    Mend(
        re.compile("do not have their mathematical meaning|comparison in operand of .=="),
        _split_comparison,
        "With two comparisons joined by `&&`",
    ),
    Mend(
        re.compile("left shift count >= width|integer overflow in expression|requires .* bits"),
        _widen_constants,
        "With `long long` constants",
    ),
    Mend(
        # A typedef's name is followed by {aka 'long long int'}.
        re.compile(r"^format .* argument (?P<argument>\d+) has type .*['‘](?P<type>[\w *]+)['’]"),
        _fit_format,
        "With a format that fits",
    ),
)
