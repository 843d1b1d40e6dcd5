"""Spellings that have a meaning, though their writer may well have had another in mind.

Each is read as it stands, with a warning that says so and gives the other spelling.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple


class _Slip(NamedTuple):
    """In the warning, {0} is all that the regular expression finds, and {1} its first group."""

    finds: str
    warning: str


_NUMBER_START = r"(?<![\w.^])(?<!\d[, ])(?<!\^[({])(?!(?<=\()\d+\))"
"""Not within a number or an exponent, and not alone in brackets: that is how to insist on 105."""
_NUMBER_END = r"(?![\w.^]|[, ]\d{3}\b|\*\*)"
_FLAT_POWER = (
    "{0} is read as it stands, but a browser copies {1}^{2} so. "
    "Write {1}^{2}, or ({0}) if the number is right"
)
_FLAT_POWERS = (r"(10)([3-9]|1[0-8]|[1-9]00+)", r"(2)([12]\d|3[0-2]|6[0-4])")
"""Bounds such as 105 and 230, which statements hardly ever have."""

_IN_A_BOUND = (
    *(_Slip(rf"{_NUMBER_START}{power}{_NUMBER_END}", _FLAT_POWER) for power in _FLAT_POWERS),
    _Slip(rf"{_NUMBER_START}(2)([345]\d)(?= ?- ?1{_NUMBER_END})", _FLAT_POWER),
    _Slip(
        rf"{_NUMBER_START}10-(\d\d?){_NUMBER_END}",
        "{0} is read as a difference, but a browser copies 10^-{1} so. Write 10^-{1}, or 10 - {1}",
    ),
)
_IN_A_RULE = (
    _Slip(
        r"(?<![\w.])(\d+)\.10 ?(?:\^|\*\*) ?[({]?(-?\d+)",
        "{1}.10^{2} is read as a power of the decimal {1}.1. For a product, write {1} * 10^{2}",
    ),
    _Slip(
        r"(?<![\w.])([1-9]\d{0,2})\.000(?![\deE])",
        "{0} is read as {1}. For thousands, write {1}000",
    ),
    _Slip(
        r"(?<![\w.])10[eE](\d+)",
        "{0} is read as 10 * 10^{1}. If so, write that. For the power itself, write 10^{1}",
    ),
    _Slip(
        r"\b([A-Za-z])([ij])([-+]\d)\b",
        "{0} is read as {1}[{2}] {3}. If so, write that. For a neighbour, write {1}[{2}{3}]",
    ),
    _Slip(
        r"(/|%|\^) ?(\d+) ?(?![eE][-+]?\d)(?!(?:and|or|not|in|is|if|then|mod|for)\b|[xX] ?\d)"
        r"([^\W\d]\w*)",
        "'{0}' is read as '{1} {2} * {3}'. If so, write that. Otherwise write '{1} ({2} * {3})'",
    ),
    _Slip(
        r"\b(sum|sqrt) +(\([^()]*\)) ?([*^(])",
        "{1} is taken of {2} alone, before the '{3}'. If so, write {1}{2} with no space. "
        "Otherwise put brackets round all that it is taken of",
    ),
    _Slip(
        r"^([^%=]*[^%=<>! ]) *(!?=) *([^%=]+?) +mod +(\w+)$",
        "{0} is read as {1} {2} ({3} % {4}). For a congruence, write ({1} - ({3})) % {4} {2} 0",
    ),
)
_BEFORE_REWRITING = (
    _Slip(
        r"\b(\d{1,3}) ?~ ?([1-9]\d\d)\b",
        "{0} is read as the number {1}{2}. For a range, write it like {1} <= x <= {2}",
    ),
)

_IN_A_PATTERN = (
    _Slip(
        r"\b(a-z|A-Z|0-9)",
        "{0} outside square brackets is read as those three characters. For a range, write [{0}]",
    ),
    _Slip(
        r"(?<=.)\.(?![*+?{])|^\.(?![*+?{]|$)",
        r"'.' is read as any character. If so, write \S. For a dot, write \.",
    ),
    _Slip(
        r" (\{[^{}]*\})",
        "{1} is read as counting the space before it. Take the space out, or write [ ]{1}",
    ),
    _Slip(
        r"""^([/`'$]).+\1$|(['"])\w+\2""",
        "the marks round the pattern or its words are read as part of the string. "
        "Take them out, or put a backslash before each",
    ),
    _Slip(
        r"[\]+*}](,? +(?:[a-z]{2,}\b|\(?[\w|]+ ?[<≤]).*)",
        "'{1}' is read as part of the pattern. Give a rule a line of its own, and start a "
        "comment with #. For a space in the string, write [ ]",
    ),
    _Slip(
        r"^[^|*+?{\[\\.]{2,}$",
        'the pattern is read as the one string "{0}". For letters to choose from, write it like '
        "[a-z]+, and for words, like add|del. A fixed word goes in the layout, in quotes",
    ),
)
_CLASS_ITEM = r"(?:\w-\w|'.'|\".\"|\\.|[^\\])"
_IN_A_CLASS = (
    _Slip(
        rf"^{_CLASS_ITEM}(?:, ?{_CLASS_ITEM})+$",
        "[{0}] is read with the comma, and any space or quote, as letters of the string. "
        r"Leave them out, as in [RGB], or write \, for a comma",
    ),
    _Slip(
        rf"^{_CLASS_ITEM}(?: ?\| ?{_CLASS_ITEM})+$",
        r"[{0}] is read with '|' as a letter. Leave it out, as in [RGB], or write \| for it",
    ),
    _Slip(
        rf"^{_CLASS_ITEM}(?: {_CLASS_ITEM}){{2,}}$",
        r"[{0}] is read with the space as a letter. Leave it out, as in [RGB], or write \s for it",
    ),
    _Slip(
        r"^(\d+)-(\d\d+)$",
        "[{0}] is read as one digit. For a number, write a rule such as {1} <= x <= {2}",
    ),
    _Slip(
        r"(\w) ?(?:\.\.+|[~–—−]) ?(\w)",
        "'{0}' is read as those characters. For a range, write {1}-{2}",
    ),
    _Slip(
        r"^\[:(\w+):$",
        "[:{1}:] is read as those characters. List the letters, as in [a-zA-Z]",
    ),
    _Slip(
        r"^\^(?=.*v)(?=.*<)(.*)",
        "[{0}] is read as every character but {1}. For the arrow, put it last: [{1}^]",
    ),
)
_CLASS = r"\\.|\[((?:\\.|[^\]\\])+)\]"


def slips_in_rule(typed: str, plain: str) -> Iterator[str]:
    """`plain` is the same rule in the plain spelling."""
    yield from _found(_BEFORE_REWRITING, typed)
    unquoted = re.sub(r""""[^"]*"|'[^']*'""", '""', plain)
    yield from _found(_IN_A_RULE, unquoted)
    # The first copy is the formula as it is shown, so it lacks the marks of powers and subscripts.
    if re.fullmatch(r"(.+[<>=].+)\1", re.sub(r"[\s^_{}(),]", "", unquoted)):
        yield f"{plain} is read as one rule, but a browser copies a formula twice so. Write it once"
    if re.search(r"[<>]|\bin ?\[", unquoted):
        yield from _found(_IN_A_BOUND, unquoted)


def slips_in_count(count: str) -> Iterator[str]:
    """Of a repeat, an array or a part of a pattern."""
    return _found((*_IN_A_RULE, *_IN_A_BOUND), count)


def slips_in_pattern(pattern: str) -> Iterator[str]:
    for found in re.finditer(_CLASS, pattern):
        if found[1]:
            yield from _found(_IN_A_CLASS, found[1])
            yield from _odd_ranges(found[1])
    outside = re.sub(_CLASS, "[]", pattern)
    yield from _found(_IN_A_PATTERN, re.sub(r"(?<! )\{[^{}]*\}", "{}", outside))


def _odd_ranges(letters: str) -> Iterator[str]:
    """`+-/` in `[*+-/]` is a range, and so is all from `A` to `z` in `[A-z]`."""
    for found in re.finditer(r"([^\\])-([^\\])|\\.|.", letters):
        first, last = found.groups()
        if not first or not first.isascii() or found[0] in (" -~", "!-~"):
            continue
        kinds = (str.isdigit, str.islower, str.isupper)
        if not any(is_of_kind(first) and is_of_kind(last) for is_of_kind in kinds):
            between = "".join(map(chr, range(ord(first), min(ord(last), 126) + 1)))
            yield (
                f"'{found[0]}' in [{letters}] is read as a range: '{between}'. "
                r"For a minus sign, put it last or write \-. For letters, write a-zA-Z"
            )


def _found(slips: Sequence[_Slip], text: str) -> Iterator[str]:
    for slip in slips:
        for found in re.finditer(slip.finds, text):
            yield slip.warning.format(found[0], *found.groups())
