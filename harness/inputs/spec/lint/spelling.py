"""Finds doubtful spellings in a rule, a count or a pattern, by tables of regular expressions.

Many come from pasting a statement: a browser copies 10⁹ as `109`, which is a legal bound too. So
each is read as it stands, with a warning.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple


class Slip(NamedTuple):
    """A doubtful spelling: an example, the regular expression that finds it, and the warning.

    In the warning, {0} is the whole match, {1} its first group, and so on.
    """

    example: str
    finds: str
    warning: str


_NUMBER_START = r"(?<![\w.^])(?<!\d[, ])(?<!\^[({])(?<!\*\*)(?!(?<=\()(?<!\w\()\d+\))"
"""Matches where a number starts, but not in an exponent or alone in brackets.

Writing `(105)` is how a user insists on that number.
"""
_NUMBER_END = r"(?![\w.^]|[, ]\d{3}\b|\*\*)"
_FLAT_POWER = (
    "{0} is read as it stands, but a browser copies {1}^{2} so. "
    "Write {1}^{2}, or ({0}) if the number is right"
)

IN_A_BOUND = (
    Slip("109", rf"{_NUMBER_START}(10)([3-9]|1\d|[1-9]00+){_NUMBER_END}", _FLAT_POWER),
    Slip("5*102", rf"(?:(?<=\d\*)|(?<=\d \* ))(10)(2){_NUMBER_END}", _FLAT_POWER),
    Slip("230", rf"{_NUMBER_START}(2)([12]\d|3[0-2]|6[0-4]|12[78]){_NUMBER_END}", _FLAT_POWER),
    Slip("240 - 1", rf"{_NUMBER_START}(2)([345]\d)(?= ?- ?1{_NUMBER_END})", _FLAT_POWER),
    Slip(
        "10-6",
        rf"{_NUMBER_START}10-(\d\d?){_NUMBER_END}",
        "{0} is read as a difference, but a browser copies 10^-{1} so. Write 10^-{1}, or 10 - {1}",
    ),
)
IN_A_RULE = (
    Slip(
        "2.10^5",
        r"(?<![\w.])(\d+)\.10 ?(?:\^|\*\*) ?[({]?(-?\d+)",
        "{1}.10^{2} is read as a power of the decimal {1}.1. For a product, write {1} * 10^{2}",
    ),
    Slip(
        "min(n, 100.000)",
        r"^[^.]*?(?<!\w)([1-9]\d{0,2})\.000(?![\deE])",
        "{1}.000 is read as {1}. For thousands, write {1}000",
    ),
    Slip(
        "min(n, 100, 000)",
        r"\b(\d{1,3}), (000)\b",
        "{0} is read as two numbers, {1} and 0. For thousands, write {1}000",
    ),
    Slip(
        "x in {1-9}",
        r"\bin ?[{\[] ?(\d+) ?- ?(\d+) ?[}\]]",
        "{1}-{2} is read as a difference. For a range, write in [{1}, {2}]",
    ),
    Slip(
        "10e5",
        r"(?<![\w.])10[eE](\d+)",
        "{0} is read as 10 * 10^{1}. If so, write that. For the power itself, write 10^{1}",
    ),
    Slip(
        "ai+1",
        r"\b([A-Za-z])([ij])([-+]\d)\b",
        "{0} is read as {1}[{2}] {3}. If so, write that. For a neighbour, write {1}[{2}{3}]",
    ),
    Slip(
        "m / 2n",
        r"(/|%|\^) ?(\d+) ?(?![eE][-+]?\d)(?!(?:and|or|not|in|is|if|then|mod|for)\b|[xX] ?\d)"
        r"([^\W\d]\w*)",
        "'{0}' is read as '{1} {2} * {3}'. If so, write that. Otherwise write '{1} ({2} * {3})'",
    ),
    Slip(
        "sum (n + m)^2",
        r"\b(sum|sqrt) (\([^()]*\)) ?([*^(])",
        "{1} is taken of {2} alone, before the '{3}'. If so, write {1}{2} with no space. "
        "Otherwise put brackets round all that it is taken of",
    ),
    Slip(
        "a = b mod 3",
        r"^(?!\d+ ?!?=)([^%=]*[^%=<>! ]) ?(!?=) ?([^%=]+?) mod (\w+)$",
        "{0} is read as {1} {2} ({3} % {4}). For a congruence, write ({1} - ({3})) % {4} {2} 0",
    ),
)
AS_TYPED = (
    Slip(
        "1~100",
        r"\b(\d{1,3}) ?~ ?([1-9]\d\d)\b",
        "{0} is read as the number {1}{2}. For a range, write it like {1} <= x <= {2}",
    ),
    # Not in TeX, which leaves no doubt, nor where another subscript has braces.
    Slip(
        "r_i < l_i+1",
        r"^(?!.*(?:[$\\]|_\{)).*?\b([A-Za-z]+)_([ijnN])([-+]\d)\b",
        "{1}_{2}{3} is read as {1}[{2}] {3}. If so, write that. For a neighbour, write {1}[{2}{3}]",
    ),
    # KaTeX copies a fraction with its denominator first, and a space of no width after it.
    Slip(
        "2N(N−1)\u200b",
        r"\b(\d+)([A-Za-z](?:\([^()]*\))?)\u200b",
        "{1}{2} is read as a product, but a browser copies the fraction {2}/{1} so. "
        "Write that, or {1} * {2}",
    ),
)

IN_A_PATTERN = (
    Slip(
        "a-z+",
        r"\b(a-z|A-Z|0-9)",
        "{0} outside square brackets is read as those three characters. For a range, write [{0}]",
    ),
    Slip(
        "(.|#)+",
        r"(?<=.)\.(?![*+?{])|^\.(?![*+?{]|$)",
        r"'.' is read as any character. If so, write \S. For a dot, write \.",
    ),
    Slip(
        "[a-z] {1,9}",
        r" (\{[^{}]*\})",
        "{1} is read as counting the space before it. Take the space out, or write [ ]{1}",
    ),
    Slip(
        '"add"|"del"',
        r"""^([/`'$]).+\1$|(['"])\w+\2""",
        "the marks round the pattern or its words are read as part of the string. "
        "Take them out, or put a backslash before each",
    ),
    Slip(
        "[a-z]+ and distinct",
        r"[\]+*}](,$|# .*|,? (?![\[{]|\| |\(\[).+)",
        "'{1}' is read as part of the pattern. Give a rule a line of its own, and start a "
        "comment with a space and #. For a space in the string, write [ ]",
    ),
    Slip(
        "lowercase",
        r"^[^|*+?{\[.]{2,}$",
        'the pattern is read as the one string "{0}". For letters to choose from, write it like '
        "[a-z]+, and for words, like add|del. A fixed word goes in the layout, in quotes",
    ),
    Slip(
        "(A,B,C){n}",
        r"\((\w(?:, ?\w)+)\)",
        "{0} is read as those characters in a row. For a choice of letters, write it like [ABC]",
    ),
    Slip(
        "A|B|C{n}",
        r"^(?:(?:\w\|)+\w(?:\{[^{}]*\}|[*+])|\w{2,}\{[^{}]*\})$",
        "in {0}, only the last letter is read as repeated. For all, write it like [ABC]+",
    ),
    Slip(
        "[a-z]^n",
        r"(?<=\])(\^\w+|\(\w\)|\*[nmNM]$)",
        "{1} is read as letters of the string. A length goes in braces, as in [a-z]{{n}}",
    ),
    Slip(
        "[a-z]{1-n}",
        r"\{(\d+) ?- ?([\w^]+)\}",
        "the count {0} is read as a difference. For a range, write {{{1},{2}}}",
    ),
    Slip(
        "[()[]]+",
        r"(?<!\0)\]",
        r"the first ] is read as closing the [, and the next as a letter after it. Write \] inside",
    ),
    Slip("(){n}", r"\(\)", "() is read as nothing. For the two brackets as letters, write [()]"),
)
_ITEM = r"(?:\w-\w|'.'|\".\"|\\.|[^\\])"
IN_A_CLASS = (
    Slip(
        "add|del",
        r"^\w{2,}(?:(?:\||, ?)\w{2,})+$",
        "[{0}] is read as one of those characters. For one of some words, write it like (add|del)",
    ),
    Slip(
        "R, G, B",
        rf"^{_ITEM}(?:, ?{_ITEM})+,?$|^.*\w-\w, ?\w-\w.*",
        "[{0}] is read with the comma, and any space or quote, as letters of the string. "
        r"Leave them out, as in [RGB], or write \, for a comma",
    ),
    Slip(
        "R|G|B",
        rf"^(?=.*?([|/]))(?:{_ITEM}(?: ?\| ?{_ITEM})+|\w(?:/\w)+)$",
        r"[{0}] is read with '{1}' as a letter. Leave it out, as in [RGB], or write \{1} for it",
    ),
    Slip(
        "R G B",
        rf"^{_ITEM}(?: {_ITEM}){{2,}}$|^\S (?:or )?\S$",
        r"[{0}] is read with the space as a letter. Leave it out, as in [RGB], or write \s for it",
    ),
    Slip("'01'", r"""^(['"]).+\1$""", "[{0}] is read with the quote as a letter. Leave it out"),
    Slip(
        "1-10",
        r"^(\d+)-(\d\d+)$",
        "[{0}] is read as one digit. For a number, write a rule such as {1} <= x <= {2}",
    ),
    Slip(
        "a..z",
        r"(\w) ?(?:\.\.+|[~–—−]) ?(\w)",
        "'{0}' is read as those characters. For a range, write {1}-{2}",
    ),
    Slip(
        "[:alpha:",
        r"^\[:(\w+):$",
        "[:{1}:] is read as those characters. List the letters, as in [a-zA-Z]",
    ),
    Slip(
        "^v<>",
        r"^\^(?=.*[vV])([vV<>.#]+)$",
        "[{0}] is read as every character but {1}. For the arrow, put it last: [{1}^]",
    ),
    Slip(
        "n",
        r"^[nmNM]$",
        "[{0}] is read as the letter {0}. A length goes in braces, as in [a-z]{{{0}}}",
    ),
)
_CLASS = r"\\.|\[((?:\\.|[^\]\\])+)\]"


def slips_in_rule(typed: str, plain: str) -> Iterator[str]:
    """Yields the warnings for a rule, given as it was typed and in the plain spelling."""
    yield from _warnings_for(AS_TYPED, typed)
    unquoted = re.sub(r""""[^"]*"|'[^']*'""", '""', " ".join(plain.split()))
    yield from _warnings_for(IN_A_RULE, unquoted)
    if re.search(r"[<>]|\bin ?[^{ ]", unquoted):
        # The separators in `1..105` and `[1,105]` must not be taken for part of a number.
        yield from _warnings_for(IN_A_BOUND, re.sub(r"\.\.|(?<=\[\d),(?=\d+\])", " <= ", unquoted))
    # A browser may copy a formula twice. The first copy is the rendered one, without the marks of
    # powers and subscripts, so those are removed before comparing.
    if re.fullmatch(r"(.+[<>=].+)\1", re.sub(r"[\s^_{}(),]", "", unquoted)[:200]):
        yield f"{plain} is read as one rule, but a browser copies a formula twice so. Write it once"


def slips_in_count(count: str) -> Iterator[str]:
    """Yields the warnings for the count of a repeat, an array or a part of a pattern."""
    return _warnings_for((*IN_A_RULE, *IN_A_BOUND), " ".join(count.split()))


def slips_in_pattern(pattern: str) -> Iterator[str]:
    for found in re.finditer(_CLASS, pattern):
        if found[1]:
            yield from _warnings_for(IN_A_CLASS, found[1])
            yield from _odd_ranges(found[1])
    # What is in a class or escaped is blanked out, so that no slip is found there.
    blanked = re.sub(_CLASS, _blank, pattern)
    yield from _warnings_for(IN_A_PATTERN, blanked, shown=pattern)


def _blank(found: re.Match[str]) -> str:
    """Returns filler as long as the class or the escape. An escape has no room for the `]`."""
    if found[1]:
        return "[" + "\0" * len(found[1]) + "]"
    return "[\0"


def _odd_ranges(letters: str) -> Iterator[str]:
    """Yields a warning for each range that mixes kinds of character, as in `[*+-/]` and `[A-z]`."""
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


def _warnings_for(slips: Sequence[Slip], text: str, shown: str | None = None) -> Iterator[str]:
    """Yields a warning for each match of each slip in `text`.

    If `shown` is given, which must be as long as `text`, the warnings quote that instead.
    """
    quoted = shown or text
    for slip in slips:
        for found in re.finditer(slip.finds, text):
            spans = map(found.span, range(found.re.groups + 1))
            yield slip.warning.format(*(quoted[start:end] for start, end in spans))
