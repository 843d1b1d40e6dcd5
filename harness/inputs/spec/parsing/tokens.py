"""Splits a rule into numbers, names and signs.

The hard part is the comma, which may separate thousands (`100,000`), arguments or rules.
"""

import re

from harness.inputs.spec.errors import MOST_TOKENS, BadSpec
from harness.inputs.spec.parsing.state import Parsing

NAME = r"[^\W\d]\w*"
CLOSERS = {"(": ")", "{": "}", "[": "]"}
_TOKEN = re.compile(
    r"""\d+(?:\.\d+)?(?:[eE][-+]?\d+)?|"[^"]*"|'[^']*'|"""
    rf"{NAME}|\.\.\.?|<=|>=|==|!=|<>|=<|\*\*|//|&&|\S"
)
_SPELLINGS = {"==": "=", "<>": "!=", "=<": "<=", "**": "^", "&&": "and", "mod": "%", "...": ".."}
_THOUSANDS = re.compile(r"\d{1,3}(?:(?:,| +)\d{3})+\b")
_SPACED_THOUSANDS = re.compile(r"\d{1,3}(?: +\d{3})+\b")
_SURE_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,0\d\d| +\d{3})+\b")
"""Matches groups that must be thousands: no number starts with 0, so `1,000` is not two."""


def tokens_of(text: str, parsing: Parsing) -> list[str]:
    tokens: list[str] = []
    open_brackets: list[int] = []
    end = 0
    while found := _TOKEN.search(text, end):
        token = _SPELLINGS.get(found[0], found[0])
        end = found.end()
        if token in CLOSERS:
            open_brackets.append(found.start())
        elif token in CLOSERS.values() and open_brackets:
            open_brackets.pop()
        if grouped := _THOUSANDS.match(text, found.start()):
            if open_brackets:
                digits = _number_in_list(grouped, open_brackets[-1], parsing)
            else:
                digits = _number_in_chain(grouped, parsing)
            token = re.sub("[, ]", "", digits)
            end = found.start() + len(digits)
        tokens.append(token)
        if len(tokens) > MOST_TOKENS:
            raise BadSpec(f"a rule may have {MOST_TOKENS} words and signs; split it")
    return tokens


def _number_in_chain(grouped: re.Match[str], parsing: Parsing) -> str:
    """Returns the digits of a number outside brackets, where commas separate thousands.

    It warns if the comma could also separate two rules, as in `1 <= n <= 5,100 <= m`.
    """
    digits, text = grouped[0], grouped.string
    has_sign_before = re.search(r"[<>=]", text[: grouped.start()].rpartition(", ")[2])
    has_sign_after = re.match(r"\s*[<>=]", text[grouped.end() :])
    if has_sign_before and has_sign_after and not _SURE_THOUSANDS.fullmatch(digits):
        parsing.warn(
            f"{digits} is read as one number. If so, write it without commas. "
            "If a rule ends within it, put ';' there"
        )
    return digits


def _number_in_list(grouped: re.Match[str], opener: int, parsing: Parsing) -> str:
    """Returns the digits of one number within brackets, where a comma may also separate items."""
    digits, text, start = grouped[0], grouped.string, grouped.start()
    first = re.match(r"\d+", digits)
    assert first
    if parsing.at_face_value or digits.startswith("0"):
        return (_SPACED_THOUSANDS.match(text, start) or first)[0]
    if re.fullmatch(r"\d+(?:,000| +\d{3})+", digits):
        return digits

    # If the list's other commas have a space after them, one without a space is within a number.
    is_one_number = ", " in _inside(text, opener)
    has_leading_zero = ",0" in digits
    is_argument = text[opener] == "(" and text[:opener].rstrip()[-1:].isalpha()
    if is_one_number and not has_leading_zero:
        parsing.warn(
            f"{digits} is read as one number. If so, write it without commas. "
            "If it is several, put a space after each comma"
        )
    elif not is_one_number and (has_leading_zero or is_argument):
        parsing.warn(
            f"{digits} is read as a list, in which a group that starts with 0 continues a number. "
            "Write each number without commas, and put a space after the commas between them"
        )
    if is_one_number:
        return digits
    return (_SURE_THOUSANDS.match(text, start) or first)[0]


def _inside(text: str, opener: int) -> str:
    """Returns the text between a bracket and its partner."""
    depth = 0
    for at in range(opener, len(text)):
        if text[at] in CLOSERS:
            depth += 1
        elif text[at] in CLOSERS.values():
            depth -= 1
        if not depth:
            return text[opener + 1 : at]
    return text[opener + 1 :]
