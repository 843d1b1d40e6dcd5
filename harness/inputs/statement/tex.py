"""Rewrites a TeX or Unicode formula in one plain spelling, such as `1 <= a[i,j] <= 2*10^5`.

The spec parser's `plain` handles the common signs. This adds those that only statements use.
"""

import re

from harness.inputs.spec.parsing.pasted import plain

_BRACED = r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}"
# TeX also groups with braces, so a set's braces are replaced by these until the groups are gone.
_OPEN_SET, _CLOSE_SET = "⦃", "⦄"
_SUM = r"\\sum(?:\\limits)?"

_BEFORE_PLAIN = (
    # Spacing and fonts
    (r"\\(?:hspace|vspace|phantom|textcolor|color)\*?\s*\{[^{}]*\}", " "),
    (r"\\(?:rm|it|bf|sf|tt|[bB]igg?[lr]?|space|enspace|thinspace|nolimits)(?![a-z])", " "),
    (r"\\(?:left|right)(?![a-z])", ""),
    (r"\\(?:math[a-z]+|text[a-z]*|operatorname|bm|boldsymbol)\s*" + _BRACED, r"{\1}"),
    # Signs
    (r"\\[lcvd]?dots(?:[bc]\b)?|[⋮⋱‥…⋯]|(?:\. ?){3,}|\.\.|[·・⋅]{3,}", " ... "),
    (r"\\(?:Rightarrow|Longrightarrow|implies|rightarrow|to)(?![a-z])|[⇒→⟹]", " => "),
    (r"\\not\s*=|=\s*\u0338|\ue020\s*=", "!="),
    (r"\\(le|ge)(?:qslant|qq?)?(?![a-z])", r"\\\1 "),
    (r"\\forall|∀", " "),
    (r"\\\{|\\lbrace", _OPEN_SET),
    (r"\\\}|\\rbrace", _CLOSE_SET),
    (r"\\lbrack", "["),
    (r"\\rbrack", "]"),
    # Divisibility
    (
        r"^([^|]*?)([\w{}_]+)\s*(?:\\mid(?![a-z])|∣)\s*([\w{}_]+)(?![^|]*(?:\\mid|∣))",
        r"\1\3 % \2 = 0",
    ),
    (r"([\w{}_]+)\s*(?:\\nmid|∤)\s*([\w{}_]+)", r"\2 % \1 != 0"),
    # Names. A prime becomes a letter.
    (r"\\ell(?![a-z])", "l"),
    (r"(?<=[A-Za-z])(?:'|′|\^\{?\\prime\}?)", "p"),
    # Thin spaces within a number, and fractions without their braces
    (r"(?<=\d)(?:\\[,;:! ]|\s|\{,\}|~)+(?=\d{3}(?!\d))", ""),
    (r"\\[dt]?frac\s*(\w)\s*(\w)", r"\\frac{\1}{\2}"),
    (r"(\\[dt]?frac\s*\{[^{}]*\})\s*(\w)", r"\1{\2}"),
    # A sum loses its limits. rules/partial_lists.py drops one that covers only part of a list.
    (_SUM + r"(?:\s*[_^]\s*(?:" + _BRACED + r"|\w)){0,2}", " sum "),
)
"""The (pattern, replacement) pairs that are applied, in order, before `plain`."""
_SETS = (
    (r"\{\}", ""),
    (rf"=\s*(?=[{{{_OPEN_SET}][-\d, ]+,[-\d ]+[}}{_CLOSE_SET}])", " in "),
    (r"\bin\s*\{([^{}]*)\}", rf"in {_OPEN_SET}\1{_CLOSE_SET}"),
)
"""The rewrites that recognise a set in plain braces, after `in` or as in `x = {1, 2}`."""
_NEEDLESS_GROUP = r"\{\s*([\w.]*|\([^{}]*\))\s*\}"
_DEEPEST_GROUP = 3
"""How many levels of needless braces are removed."""
_AFTER_GROUPS = (
    (r"^\s*- (?=\d)", "-"),
    (r"\b(min|max|gcd)\s*\{([^{}]*)\}", r"\1(\2)"),
    (r"\]\s*\[", ","),  # `a[i][j]` becomes `a[i,j]`.
    (r"==", "="),
    (r"\s*\^\s*", "^"),
    (r"(?<![\w^.])([1-9])\.10\^", r"\1*10^"),  # In `2.10^5`, the stop is a multiplication sign.
)
_THOUSANDS = r"(?<![\w^,{\[])[1-9]\d{0,2}(?:,\d{3})+(?!\d)"


def plain_formula(tex: str) -> str:
    text = _bracketed_subscripts(_rewritten(tex, _BEFORE_PLAIN))
    # Lowered Unicode letters become subscripts only in `plain`.
    text = _rewritten(_bracketed_subscripts(plain(text)), _SETS)
    for _ in range(_DEEPEST_GROUP):
        text = re.sub(_NEEDLESS_GROUP, r"\1", text)
    text = text.translate(str.maketrans(f"{{}}{_OPEN_SET}{_CLOSE_SET}", "(){}"))
    text = re.sub(_THOUSANDS, lambda found: found[0].replace(",", ""), text)
    return " ".join(_rewritten(text, _AFTER_GROUPS).split())


def _rewritten(text: str, rewrites: tuple[tuple[str, str], ...]) -> str:
    for pattern, replacement in rewrites:
        text = re.sub(pattern, replacement, text)
    return text


def _bracketed_subscripts(text: str) -> str:
    """Rewrites `a_i` and `a_{i,j}` as `a[i]` and `a[i,j]`."""

    def bracketed(found: re.Match[str]) -> str:
        return f"[{_bracketed_subscripts(found[1] or found[2] or '').strip()}]"

    return re.sub(rf"\s*(?<!\\)_\s*(?:{_BRACED}|(\d+|[ij]{{2}}\b|\w))", bracketed, text)
