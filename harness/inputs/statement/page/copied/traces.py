"""Restores the marks on typewriter text and pictures, of which a copy leaves only traces."""

import re

from harness.inputs.statement.page.blocks import FORMULA_END, FORMULA_START, code, formula
from harness.inputs.statement.page.rendered import IMAGE

_FORMULA = f"{FORMULA_START}[^{FORMULA_START}{FORMULA_END}]*+{FORMULA_END}"
_ITEM = rf"(?:[A-Z][A-Za-z]{{1,9}}+|[^\s\"'{FORMULA_START}])"
_SEPARATOR = "(,? (?:and|or) |, ?)"
_ENDS_WORD = r"(?=,|\.?(?: |$))"
_TYPEWRITER = re.compile(
    rf"{_FORMULA}"
    rf"|(?P<cue>\b(?:of|is|are|either|only|characters|letters|digits|contains?|each) )"
    rf"(?P<list>{_ITEM}(?:{_SEPARATOR}{_ITEM}{_ENDS_WORD}){{1,30}})(?! [a-z]++ letters)"
    rf"|(?<= )(?P<alone>[B-HJ-Zb-z#?@*_.]){_ENDS_WORD}"
)
"""Matches a list of literals after a word such as "of", or a lone letter or sign.

It also matches a whole formula, so that nothing inside one is changed. A lone a, A or I is left
out, as those are words.
"""
_CAPITALS = re.compile(
    rf"\b(?:[Cc]haracters?|[Ll]etters?|is either) "
    rf"[A-Z](?:{_SEPARATOR}[A-Z]){{0,30}}(?=[ .,]|$)(?! \()"
    r"|\b[A-Z](?:, [A-Z]){1,30}(?= 중 하나)"
)
"""Matches capitals that are said to be letters, as in "the characters L and R"."""
_GAP = re.compile(r"(?<=[A-Za-z}] )(?=\.$|\. [A-Z])|(?<= \()(?=[,)])|(?<=, )(?=\))")


def mark_typewriter(text: str) -> str:
    """Marks stray letters as typewriter text, such as those in "consists of o and x".

    This is for a text whose formulas are all marked, so that no other letter can be a name.
    """
    return _TYPEWRITER.sub(_as_typewriter, text)


def _as_typewriter(match: re.Match[str]) -> str:
    if match["alone"]:
        return code(match["alone"])
    if not match["list"]:
        return match[0]
    parts = re.split(_SEPARATOR, match["list"])
    parts[::2] = map(code, parts[::2])
    return match["cue"] + "".join(parts)


def mark_letters(text: str) -> str:
    """Marks capitals as typewriter text where the words beside them show that they are letters.

    This is for a text with no marked formulas, in which a capital could also be a name.
    """
    return _CAPITALS.sub(lambda match: re.sub(r"\b[A-Z]\b", code(r"\g<0>"), match[0]), text)


def mark_lost_pictures(text: str) -> str:
    """Inserts a placeholder in gaps such as "n and m ." or "k ()".

    Old Codeforces statements have pictures for some bounds, and a copy drops those.
    """
    if re.search("[가-힣]", text):  # Korean statements often have such spaces anyway.
        return text
    return _GAP.sub(lambda _: formula(IMAGE), text)
