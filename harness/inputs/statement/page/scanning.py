"""Finds the spans of a text that parse as formulas, by recursive descent.

Each parsing function takes an offset, and returns the end of what it parsed there, or None.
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
# The deepest nesting of brackets. It is low, as an unclosed bracket is read again at each level.
_DEEPEST_BRACKETS = 3


def formula_spans(text: str) -> Iterator[tuple[int, int]]:
    """Yields (start, end) for each number, name, expression or chain of comparisons."""
    at = 0
    while start := _START.search(text, at):
        end = _comparisons(text, start.start())
        if end is not None:
            yield start.start(), end
        at = end or start.end()


def _comparisons(text: str, at: int) -> int | None:
    end = _arithmetic(text, at, 0)
    while end:
        relation = _RELATION.match(text, end)
        if not relation:
            break
        next_end = _arithmetic(text, relation.end(), 0)
        if not next_end:
            break
        end = next_end
    return end


def _arithmetic(text: str, at: int, depth: int) -> int | None:
    end = _product(text, _skip(_MINUS, text, at), depth)
    while end:
        operator = _OPERATOR.match(text, end)
        if not operator:
            break
        next_end = _product(text, operator.end(), depth)
        if not next_end:
            break
        end = next_end
    return end


def _product(text: str, at: int, depth: int) -> int | None:
    """Parses factors that stand side by side, as in 2n(n-1)."""
    end = _factor(text, _skip(_SUM, text, at), depth)
    while end:
        next_end = _factor(text, end, depth)
        if not next_end:
            break
        end = next_end
    return end


def _factor(text: str, at: int, depth: int) -> int | None:
    end = _brackets(text, at, depth)
    if end is None:
        operand = _OPERAND.match(text, at)
        if not operand:
            return None
        end = operand.end()
    return _skip(_SCRIPTS, text, end)


def _brackets(text: str, at: int, depth: int) -> int | None:
    """Parses brackets without a comparison inside. Those of "n (1 ≤ n)" belong to the sentence."""
    opening = _OPENING.match(text, at)
    if opening is None or depth == _DEEPEST_BRACKETS:
        return None
    end = _arithmetic(text, opening.end(), depth + 1)
    while end:
        comma = _COMMA.match(text, end)
        if not comma:
            break
        end = _arithmetic(text, comma.end(), depth + 1)
    if end and text.startswith(_CLOSING[opening[0][-1]], end):
        return end + 1
    return None


def _skip(optional: re.Pattern[str], text: str, at: int) -> int:
    match = optional.match(text, at)
    if match:
        return match.end()
    return at
