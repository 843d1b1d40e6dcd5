"""Parses one rule, along with what a statement puts round it: a bullet, brackets, a range."""

import re
from typing import NamedTuple

from harness.inputs.spec.errors import BadSpec
from harness.inputs.spec.lint.spelling import slips_in_rule
from harness.inputs.spec.parsing.nodes import Node
from harness.inputs.spec.parsing.pasted import plain
from harness.inputs.spec.parsing.state import Parsing
from harness.inputs.spec.parsing.syntax import parse_expression

_RANGE = re.compile(
    r"""
    (?<=[\w)}|\]"']) (?<!\band) (?<!\bor) (?<!\bnot) (?<!\bif) (?<!\bthen) [.,]? \s*
    (?: (?P<bracket>\() | \bfor\ (?:all\ |each\ |every\ )? ) \s*
    (?P<range>
        (?: [\w+\-*/^ ]+ [<>]=? \s* [ijk]\b     # 2 <= i
          | [ijk] \s* (?: [<>] | != | =\s*[ijk]\b )  # i < n, i != j, i = j
        )
        (?: [^()] | \([^()]*\) )*?
    )
    (?(bracket) \)? ) $
    """,
    re.VERBOSE,
)
"""Matches a range at the end of a rule, as in `(2 <= i <= n)` and `for all 1 <= i < n`."""
_SUBSCRIPTED_SUM = r"\bsum_\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_BETWEEN_OPPOSITES = r"- ([^<]*[^< ]) ?<.*<=? ?\1 ?(?:$|[,(])"
"""Matches bounds like `- 10^9 <= a <= 10^9`, where the dash must be a minus sign."""


class TypedRule(NamedTuple):
    """A parsed rule whose names have not been resolved yet."""

    text: str
    condition: Node
    range: Node | None


def parse_rule(typed: str, parsing: Parsing) -> TypedRule:
    typed = _single_spaced(typed)
    text = re.sub(r"[.,]$", "", _without_bullet(typed, parsing))
    for slip in slips_in_rule(typed, text):
        parsing.warn(slip)
    if parsing.at_face_value:
        text = re.sub(_SUBSCRIPTED_SUM, "sum", text)
    if _is_bracketed(text):
        text = text[1:-1]

    found = _RANGE.search(text)
    if not found:
        return TypedRule(text, parse_expression(text, parsing), None)
    condition = text[: found.start()]
    if _is_bracketed(condition):
        condition = condition[1:-1]
    node = parse_expression(condition, parsing)
    limits = None
    try:
        limits = parse_expression(found["range"], parsing)
    except BadSpec:
        parsing.warn(
            f"the range ({found['range']}) cannot be read, so {condition} holds at every place. "
            "If so, take the range out. Otherwise write it like (2 <= i <= n)"
        )
    return TypedRule(text, node, limits)


def _single_spaced(text: str) -> str:
    """Collapses each run of white space outside quotes into one space."""
    return re.sub(r"""("[^"]*"|'[^']*')|\s+""", lambda found: found[1] or " ", text)


def _is_bracketed(text: str) -> bool:
    """Returns whether one pair of brackets encloses the whole text."""
    depth = 0
    for letter in text[:-1]:
        if letter == "(":
            depth += 1
        elif letter == ")":
            depth -= 1
        if depth <= 0:
            return False
    return text.endswith(")")


def _without_bullet(typed: str, parsing: Parsing) -> str:
    """Returns the rule in the plain spelling, without a list's bullet.

    A dash and a space may be a bullet or a minus sign. If nothing settles which, it is read as a
    bullet, with a warning.
    """
    text = _single_spaced(plain(typed))
    bullet = re.match(r"[-*]\s+", text)
    if not bullet:
        return text

    rest = text[bullet.end() :]
    is_outside_formula = re.match(r".\s+(\$|\\\(|`)", typed)
    if text[0] == "*" or is_outside_formula or re.match(r"[-|]|0(?!\.)", rest):
        # An item of a nested list has two bullets.
        if typed[0] in "-*•":
            return _without_bullet(typed[1:].lstrip(), parsing)
        return rest
    if re.match(r"\W*[−$]", typed) or re.match(_BETWEEN_OPPOSITES, text):
        return text
    parsing.warn(
        f"the dash before {rest} is read as a list's bullet. If so, take it out. "
        "For a minus sign, take out the space after it"
    )
    return rest
