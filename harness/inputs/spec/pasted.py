"""Text pasted from a statement, in LaTeX or Unicode, rewritten in the plain spelling."""

import re
import unicodedata

_SYMBOLS = {
    **dict.fromkeys("≤≦⩽", "<="),
    **dict.fromkeys("≥≧⩾", ">="),
    **dict.fromkeys("×·⋅∙∗•", "*"),
    **dict.fromkeys("−–—‐‑", "-"),
    **dict.fromkeys("\u200b\u200c\u200d\u2060\u2061\ufeff$`", ""),
    **dict.fromkeys("…⋯", " ... "),
    "≠": "!=",
    "÷": "/",
    "∣": "|",
    "∈": " in ",
    "∑": " sum ",
    "Σ": " sum ",
    "~": " ",
    "⌊": " floor(",
    "⌈": " ceil(",
    "⌋": ")",
    "⌉": ")",
    "√": " sqrt ",
}
_COMMANDS = {
    **dict.fromkeys(("le", "leq", "leqq", "leqslant"), "<="),
    **dict.fromkeys(("ge", "geq", "geqq", "geqslant"), ">="),
    **dict.fromkeys(("ne", "neq"), "!="),
    **dict.fromkeys(("times", "cdot", "ast"), "*"),
    **dict.fromkeys(("dots", "ldots", "cdots"), " ... "),
    **dict.fromkeys(("vert", "lvert", "rvert", "mid"), "|"),
    **dict.fromkeys(("left", "right", "displaystyle", "limits", "quad", "qquad"), " "),
    **dict.fromkeys(("mod", "bmod"), "%"),
    "lt": "<",
    "gt": ">",
    "lbrace": "{",
    "rbrace": "}",
    "land": " and ",
    "lor": " or ",
    "lfloor": " floor(",
    "lceil": " ceil(",
    "rfloor": ")",
    "rceil": ")",
}
_BRACED = r"\{((?:[^{}]|\{[^{}]*\})*)\}"
_RAISED = "[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ]+"
_LOWERED = "[₀-₉₊₋ᵢⱼₖₙₘ]+"
_QUOTED = r"""("[^"]*"|'[^']*')"""


def straight_quotes(text: str) -> str:
    return text.translate({0x201C: '"', 0x201D: '"', 0x2018: "'", 0x2019: "'"})


def plain(text: str) -> str:
    """What is in quotes stays as it is."""
    if text.isascii() and not any(mark in text for mark in "\\$`~{"):
        return text
    parts = re.split(_QUOTED, text)
    parts[::2] = map(_plain, parts[::2])
    return "".join(parts).strip()


def _plain(text: str) -> str:
    text = re.sub(_RAISED, r"^(\g<0>)", text)
    text = re.sub(_LOWERED, r"_{\g<0>}", text)
    text = unicodedata.normalize("NFKC", text).translate(str.maketrans(_SYMBOLS))
    text = re.sub(r"\\[()\[\]]", "", text).replace("{,}", ",").replace(r"\not=", "!=")
    text = re.sub(r"\\[,;:! ]", " ", text)
    text = re.sub(r"\\([{}|%_])", r"\1", text)
    text = re.sub(r"\\(?:math[a-z]+|text[a-z]*|operatorname)\s*" + _BRACED, r"\1", text)
    text = re.sub(rf"\\[dt]?frac\s*{_BRACED}\s*{_BRACED}", r"((\1)/(\2))", text)
    text = re.sub(r"\\([A-Za-z]+)", lambda found: _COMMANDS.get(found[1], f" {found[1]}"), text)
    text = re.sub(r"\bsum\s*_(?:\{[^{}]*\}|\w)(?:\^(?:\{[^{}]*\}|\w))?", "sum ", text)
    return re.sub(r"_\{(\w+)\}", r"_\1", text)
