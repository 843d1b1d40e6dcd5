"""Finds the stretches of a text that have the grammar of a formula.

Each function takes a place in the text, and gives the end of what it read there, or None.
"""

import re
from collections.abc import Iterator

ITALIC = "\U0001d434-\U0001d467ℎ"
LETTER = f"[A-Za-zα-ω{ITALIC}]"
RELATION = r"(?:<=|>=|!=|[<>=≤≥≠≦≧⩽⩾∈]|\\(?:[lg]eq?|[lg]t|neq?|in)(?![a-z]))"
TIMES = r"(?<=[\dA-Z] )x(?= [\dA-Z])|(?<=\d)x(?=\d)"
DOTS = r"(?:\.{2,4}|\. \. \.|· · ·|\\[lc]?dots|…|⋯|···|⋅⋅⋅)"

_NUMBER = r"\d++(?:,\d{3}(?!\d)| \d00(?!\d))*+(?:\.\d++)?(?:e\d++)?"
_NAME = (
    rf"(?!{TIMES})(?<!{LETTER})(?<!{LETTER}['’])(?:"
    rf"{LETTER}\d*+(?!{LETTER})|[{ITALIC}]++"
    # A longer name shows by its subscript, or by the relation beside it.
    r"|[A-Za-z]{2,12}+(?=_[{\d]|_[A-Za-z]\b|\[\w\])"
    r"|(?:(?<=[<≤])|(?<=[<≤] )|(?<=<= ))[A-Za-z]{2,12}+(?= ?[<≤,)]|\.?$)"
    r"|[A-Za-z]{2,12}+(?= ?(?:≤|<=) ?\d)"
    r"|[NMHW]{2}(?![A-Za-z]))"
)
_OPERAND = re.compile(f"{_NUMBER}|{_NAME}")
_SCRIPTS = re.compile(
    r"(?:[_^](?:\{(?:[^{}]|\{[^{}]{0,40}\}){0,80}+\}|-?[A-Za-z0-9]++)|\[[\w +−-]{1,12}\]){1,4}+"
)
_SUM = re.compile(rf"[∑Σ√](?:{_SCRIPTS.pattern})? ?")
# Old Codeforces statements have a space after a number's sign, where a dash cannot be meant.
_MINUS = re.compile(r"(?:(?<=[(;,≤<≥>=])|(?<=[(;,≤<≥>=] ))[-−] |(?<!\w)[-−–]")
_OPERATOR = re.compile(rf" ?(?:[-−–+*/×⋅·∙^]|\\cdot(?!s)|\\times|{TIMES}) ?")
_RELATION = re.compile(f" ?{RELATION} ?")
_COMMA = re.compile(f", ?(?:{DOTS}, ?)?")
_OPENING = re.compile(r"(?:(?<![a-z])(?:min|max|gcd|abs|len|sqrt))?\(|[|∣⌊⌈]|(?:(?<=∈)|(?<=∈ ))\{")
_CLOSING = {"(": ")", "{": "}", "⌊": "⌋", "⌈": "⌉", "|": "|", "∣": "∣"}
_START = re.compile(rf"[-−–∑Σ√(|∣⌊⌈\d]|(?<!{LETTER}){LETTER}")
# A bracket that is not closed is read once for each level, so the levels are few.
_DEEPEST = 3


def formula_spans(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each number, name, expression, and chain of comparisons."""
    at = 0
    while start := _START.search(text, at):
        end = _comparisons(text, start.start())
        if end is not None:
            yield start.start(), end
        at = end or start.end()


def _comparisons(text: str, at: int) -> int | None:
    end = _arithmetic(text, at, 0)
    while end and (relation := _RELATION.match(text, end)):
        if not (further := _arithmetic(text, relation.end(), 0)):
            break
        end = further
    return end


def _arithmetic(text: str, at: int, depth: int) -> int | None:
    end = _product(text, _skip(_MINUS, text, at), depth)
    while end and (operator := _OPERATOR.match(text, end)):
        if not (further := _product(text, operator.end(), depth)):
            break
        end = further
    return end


def _product(text: str, at: int, depth: int) -> int | None:
    """Factors side by side, as in 2n(n-1)."""
    end = _factor(text, _skip(_SUM, text, at), depth)
    while end and (further := _factor(text, end, depth)):
        end = further
    return end


def _factor(text: str, at: int, depth: int) -> int | None:
    end = _brackets(text, at, depth)
    if end is None and (operand := _OPERAND.match(text, at)):
        end = operand.end()
    if end is None:
        return None
    return _skip(_SCRIPTS, text, end)


def _brackets(text: str, at: int, depth: int) -> int | None:
    """Brackets hold no comparison: those of "n (1 ≤ n)" belong to the sentence."""
    opening = _OPENING.match(text, at)
    if opening is None or depth == _DEEPEST:
        return None
    end = _arithmetic(text, opening.end(), depth + 1)
    while end and (comma := _COMMA.match(text, end)):
        end = _arithmetic(text, comma.end(), depth + 1)
    if end and text.startswith(_CLOSING[opening[0][-1]], end):
        return end + 1
    return None


def _skip(optional: re.Pattern[str], text: str, at: int) -> int:
    match = optional.match(text, at)
    if match:
        return match.end()
    return at
