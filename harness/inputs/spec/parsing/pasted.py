"""Rewrites text pasted from a statement, in LaTeX or Unicode, in the plain spelling."""

import re
import unicodedata
from itertools import groupby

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
    "bmod": "%",
    "mod": " mod ",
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
_SCRIPTS = {"<super>": "^({})", "<sub>": "_{{{}}}"}
"""Formats for superscripts and subscripts, by the tag of their Unicode decomposition."""
_SUM_LIMITS = r"\bsum\s*_\s*(\{[^{}]*\}|\w)(?:\s*\^\s*(\{(?:[^{}]|\{[^{}]*\})*\}|\w))?"
_QUOTED = r"""("[^"]*"|'[^']*')"""


def straight_quotes(text: str) -> str:
    return text.translate({0x201C: '"', 0x201D: '"', 0x2018: "'", 0x2019: "'"})


def plain(text: str) -> str:
    """Returns the text in the plain spelling, leaving quoted strings as they are."""
    if text.isascii() and not any(mark in text for mark in "\\$`~{"):
        return text
    # The split keeps the quoted strings, at the odd indices.
    parts = re.split(_QUOTED, text)
    parts[::2] = map(_plain, parts[::2])
    return "".join(parts).strip()


def _plain(text: str) -> str:
    # Superscripts come first, because NFKC would flatten 10⁵ into 105.
    runs = groupby(text, lambda letter: unicodedata.decomposition(letter).partition(" ")[0])
    text = "".join(_SCRIPTS.get(tag, "{}").format("".join(run)) for tag, run in runs)
    text = unicodedata.normalize("NFKC", text).translate(str.maketrans(_SYMBOLS))

    # LaTeX: math delimiters, spacing, escapes, fonts, fractions, and then all other commands.
    text = re.sub(r"\\[()\[\]]", "", text).replace("{,}", ",").replace(r"\not=", "!=")
    text = re.sub(r"\\[,;:! ]", " ", text)
    text = re.sub(r"\\([{}|%_])", r"\1", text)
    text = re.sub(r"\\(?:math[a-z]+|text[a-z]*|operatorname)\s*" + _BRACED, r"\1", text)
    text = re.sub(rf"\\[dt]?frac\s*{_BRACED}\s*{_BRACED}", r"((\1)/(\2))", text)
    text = re.sub(r"\\([A-Za-z]+)", lambda found: _COMMANDS.get(found[1], f" {found[1]}"), text)
    text = re.sub(_SUM_LIMITS, _sum_over, text)
    return re.sub(r"(?<!\bsum)_\{(\w+)\}", r"_\1", text)


def _sum_over(found: re.Match[str]) -> str:
    """Rewrites the limits of a sum: `sum_{i=1}^n` becomes `sum_{1 <= i <= n}`."""
    below, above = found[1].strip("{}"), found[2]
    place, _, first = below.partition("=")
    if above and first:
        return f"sum_{{{first} <= {place} <= {above}}} "
    if above:
        return f"sum_{{{place.strip()} and {place} <= {above}}} "
    if re.fullmatch(r"\w|.*<.*", below):
        return f"sum_{{{below}}} "
    # Anything else is kept as one unknown name, so that it gets a warning.
    return "sum_{" + re.sub(r"[^A-Za-z]+", "_", f"_{below}") + "} "
