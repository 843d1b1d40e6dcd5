"""Writes a block's text with each formula between `$` and typewriter text between backticks."""

import re
import unicodedata

from harness.inputs.statement.page.blocks import (
    CODE_END,
    CODE_START,
    FORMULA_END,
    FORMULA_START,
    unmarked,
)
from harness.inputs.statement.page.plain import mark_formulas

DELIMITED = (
    r"\${6}[^$]++\${6}|\${3}[^$]++\${3}|\$\$[^$]++\$\$"
    # The two signs of "$5 and $6", or of "5$ and 6$", are money.
    r"|(?<!\\)\$(?!\d[^$\\]* \$\d)(?!(?<=\d\$) )(?:\\.|[^$\\\x01])++\$"
    r"|\\\((?:[^\\]|\\[^()])++\\\)|\\\[(?:[^\\]|\\[^\[\]])++\\\]"
)
"""Matches a formula between TeX's or MathJax's delimiters."""

_SCRIPT = r"[_^]\{[^{}]*+\}"
_FORMULA = re.compile(
    rf"(?:{FORMULA_START}(?P<marked>[^{FORMULA_START}{FORMULA_END}]*+){FORMULA_END}"
    rf"|(?P<delimited>{DELIMITED}))(?P<scripts>(?:{_SCRIPT})*+)"
)
_CODE = re.compile(f"{CODE_START}([^{CODE_START}{CODE_END}]*+){CODE_END}")

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ"
_LOWERED = "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙ"
_SMALL_LETTERS = re.compile(f"(?P<raised>[{_RAISED}]+)|[{_LOWERED}]+")
_MATH_LETTERS = re.compile("[\U0001d400-\U0001d7ffℎ]")
_COMMANDS = str.maketrans({"∑": r"\sum ", "∏": r"\prod ", "∣": "|", "∗": "*"})
_INVISIBLE = re.compile("[\u00ad\u200b-\u200d\u2060-\u2064\ufeff]")


def has_formulas(text: str) -> bool:
    return _FORMULA.search(text) is not None


def with_tex_scripts(text: str) -> str:
    """Writes 10⁹ as 10^{9}, and aᵢ as a_{i}."""

    def script(match: re.Match[str]) -> str:
        sign = "^" if match["raised"] else "_"
        return sign + "{" + unicodedata.normalize("NFKC", match[0]) + "}"

    return _SMALL_LETTERS.sub(script, text)


def upright(text: str) -> str:
    """Writes 𝑛 as n."""
    return _MATH_LETTERS.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)


def finish(text: str, bare_names: bool) -> str:
    """Returns a block's text on one line, with `$` around formulas and backticks around code.

    With `bare_names`, a lone letter may be taken for a formula although nothing marks it.
    """
    text = " ".join(_INVISIBLE.sub("", text).split())
    parts = []
    for index, part in enumerate(_CODE.split(text)):
        is_code = index % 2 == 1
        at = 0
        for match in _FORMULA.finditer(part):
            parts.append(_words(part[at : match.start()], is_code, bare_names))
            parts.append(_formula(match))
            at = match.end()
        parts.append(_words(part[at:], is_code, bare_names))
    return " ".join(upright("".join(parts)).split())


def _formula(match: re.Match[str]) -> str:
    tex = match["marked"] or match["delimited"] or ""
    if tex.startswith((r"\(", r"\[")):
        tex = tex[2:-2]
    tex = unmarked(tex + match["scripts"]).replace(r"\$", r"\dollar ")
    tex = tex.replace("$", "").replace("`", "'").translate(_COMMANDS)
    if not tex.strip():
        return tex
    # Space at the end of `\ ` is part of the command.
    body = tex.strip().rstrip("\\ ") or r"\backslash"
    return f"${body}$"


def _words(text: str, is_code: bool, bare_names: bool) -> str:
    """Finishes the text between marked formulas, which may itself hold unmarked ones."""
    text = unmarked(text).replace("`", "'")
    if not text.strip():
        return text
    if is_code:
        return text.replace(text.strip(), f"`{text.strip()}`")
    # A dollar sign that delimits nothing is shown as typed.
    return "`$`".join(mark_formulas(part, bare_names) for part in re.split(r"\\?\$", text))
