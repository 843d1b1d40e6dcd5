"""Normalizes a sentence into the form that the phrase tables are written for.

In that form, each formula and number is in plain spelling between `$`, and each quoted letter or
word is between backticks. Words, brackets and punctuation stand outside those marks.
"""

import re

from harness.inputs.statement.formulas import (
    COMPARISON,
    DOTS,
    inside_brackets,
    is_relation,
    listed_names,
)
from harness.inputs.statement.tex import plain_formula

MARKED = r"(\$[^$]*\$|`[^`]*`)"
"""Matches a formula or a literal. `re.split` on it puts those at the odd indices."""
IN_QUOTES = (
    r"""(?<![\w$])["'“‘«]([^\s$"'“”‘’«»]{1,20}|[^$"'“”‘’«»]{1,20}(?=["”»]))["'”’»](?![a-z])"""
)
"""Matches a short text in quotes of any style, but not the apostrophes of "don't" or "$n$'s"."""
_QUOTED_LITERAL = r"""["'“‘«](`[^`]+`)["'”’»]"""
"""Matches a literal that has both quotes and backticks around it."""
_NUMBER = r"(?<![\w.])(?:[-−](?<![\w$`][-−]))?\d+(?:[, ]\d{3}(?!\d))*(?:\.\d+)?(?![A-Za-z\d])"
"""Matches a number in prose, such as -5, 0.25, 100,000 or 100 000."""
_WORDS = r"\\(?:text[a-z]*|mathrm)\s*\{([^{}]*\b(?:and|or|if|for|is|all)\b[^{}]*)\}"
r"""Matches English words set inside a formula, as in `\text{ and }`."""
_TYPEWRITER = r"""[\s"']*\\(?:texttt|mathtt)\s*\{([^{}`]+)\}[\s"']*"""
_SIGN = rf"(?:{COMPARISON}|[≤≥≠+*^])"


def normalized(text: str) -> str:
    # A literal loses its quotes, whether they are inside its backticks or outside.
    text = re.sub(r"""`['"]([^`\s]+)['"]`""", r"`\1`", text)
    text = re.sub(_QUOTED_LITERAL, r"\1", text)
    # A minus sign between a bracket and a formula moves into the formula.
    text = re.sub(r"\( ?[-−] ?\$(?=\d)", "($-", text)
    parts = re.split(MARKED, text)
    for number, part in enumerate(parts):
        if number % 2 == 0:
            parts[number] = _prose(part)
        elif part.startswith("$"):
            parts[number] = _formula(part[1:-1])
    text = re.sub(_QUOTED_LITERAL, r"\1", "".join(parts))
    # The right side of an equation may stand outside its formula: $s =$ `a`, or $x = 1$ or $2$.
    text = re.sub(r'=\$ ?`([^`"$]+)`', r'= "\1"$', text)
    text = re.sub(r"= ?(-?\d+)\$ ?(?:or|또는) ?\$(-?\d+)\$", r"in {\1, \2}$", text)
    return " ".join(_joined(text).split())


def _prose(text: str) -> str:
    """Marks the quoted words, numbers and ellipses in text that lies outside all marks."""
    text = re.sub("[\u200b-\u200d\u2060$`]", "", text)
    text = re.sub(IN_QUOTES, r"`\1`", text).replace("’", "'")
    parts = re.split(MARKED, text)
    for number in range(0, len(parts), 2):
        part = re.sub(_NUMBER, lambda found: _formula(found[0]), parts[number])
        parts[number] = re.sub(r"(?:\. ?){3,}|…|⋯|···", f"${DOTS}$", part)
    return "".join(parts)


def _formula(tex: str) -> str:
    """Normalizes one TeX formula. Any words, literals and punctuation in it move outside `$`."""
    if tex == r"\image":
        return "IMAGE"
    if found := re.fullmatch(_TYPEWRITER, tex):
        return "`" + re.sub(r"\\(\W)", r"\1", found[1]) + "`"
    if found := re.fullmatch(r"\s*\\?([#.*?@])\s*", tex):
        return f"`{found[1]}`"
    if found := re.search(_WORDS, tex):
        return f"{_formula(tex[: found.start()])} {found[1]} {_formula(tex[found.end() :])}"
    formula = plain_formula(tex)
    if formula.endswith((".", ",", ";")) and not formula.endswith(DOTS):
        return _with_brackets_outside(formula[:-1].strip()) + formula[-1]
    return _with_brackets_outside(formula)


def _with_brackets_outside(formula: str) -> str:
    """Puts `$` around a formula, leaving out brackets that belong to the sentence.

    For example, `n (1 <= n <= 9)` becomes `$n$ ($1 <= n <= 9$)`.
    """
    found = re.fullmatch(r"([^()]+)\((.+)\)", formula)
    if found and listed_names(found[1]) and is_relation(found[2]):
        return f"{_marked(found[1])} ({_marked(found[2])})"
    unclosed = formula.count("(") - formula.count(")")
    if unclosed > 0 and formula.startswith("("):
        return f"({_marked(formula[1:])}"
    if unclosed < 0 and formula.endswith(")"):
        return f"{_marked(formula[:-1])})"
    inner = inside_brackets(formula)
    if inner and is_relation(inner):
        return f"({_marked(inner)})"
    return _marked(formula)


def _marked(formula: str) -> str:
    formula = formula.strip()
    if not formula:
        return ""
    return f"${formula}$"


def _joined(text: str) -> str:
    """Merges neighbouring formulas that are connected by dots or by an operator."""
    parts = re.split(MARKED, text)
    if len(parts) == 1:
        return text
    # Prose and marked parts alternate, so `joined` always ends with a marked one.
    joined = parts[:2]
    for between, marked in zip(parts[2::2], parts[3::2], strict=False):
        left, right = joined[-1][1:-1], marked[1:-1]
        if joined[-1][0] != "$" or marked[0] != "$":
            joined += [between, marked]
        elif DOTS in (right, left[-3:]) and re.fullmatch(r"[\s,]*(and )?", between):
            joined[-1] = f"${left}, {right}$"
            _take_earlier_members(joined)
        elif _is_tied_by_a_sign(left, between.strip(), right):
            joined[-1] = f"${left} {plain_formula(between)} {right}$"
        else:
            joined += [between, marked]
    return "".join(joined) + parts[-1]


def _is_tied_by_a_sign(left: str, between: str, right: str) -> bool:
    if between:
        return between != "in" and re.fullmatch(_SIGN, between) is not None
    return bool(re.search(f"{_SIGN}$", left) or re.match(_SIGN, right))


def _take_earlier_members(parts: list[str]) -> None:
    """Merges the list's first members into the last part: `$a[1]$, $a[2], ...$` is one list."""
    while len(parts) > 3 and parts[-2].strip() in (",", ""):
        earlier, latest = parts[-3], parts[-1]
        if not re.fullmatch(r"\$\w+\[\d\]\$", earlier):
            return
        parts[-3:] = [f"{earlier[:-1]}, {latest[1:]}"]
