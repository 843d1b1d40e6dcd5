"""Formulas in one plain spelling, such as `1 <= a[i,j] <= 2*10^5`, and the parts of one."""

import re
from typing import NamedTuple

from harness.inputs.spec.pasted import plain

NAME = r"[^\W\d_][^\W_]*"
DOTS = "..."
COMPARISON = r"<=|>=|!=|<|>|=(?!>)|\bin\b"
FUNCTIONS = frozenset(
    "abs ceil count distinct even floor gcd lcm len letters max min odd permutation prime sqrt "
    "sum".split()
)
KEYWORDS = frozenset(("and", "in", "mod", "not", "or"))

_SUBSCRIPTS = r"\[((?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*\])*\])*)\]"
REFERENCE = re.compile(rf"(?<![^\W\d])({NAME})(?:{_SUBSCRIPTS})?")
_BRACED = r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}"
_SUM_WITH_DOTS = (
    r"(\|?)(\w+)\[[01]\]\1(?:\s*\+\s*\1\2\[\d\]\1)*\s*\+?\s*\.\.\.\s*\+\s*\1\2\[[^\[\]]+\]\1"
)
_OPEN_SET, _CLOSE_SET = "⦃", "⦄"
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\\(?:hspace|vspace|phantom|textcolor|color)\*?\s*\{[^{}]*\}", " "),
        (r"\\(?:rm|it|bf|sf|tt|[bB]igg?[lr]?|space|enspace|thinspace|nolimits)(?![a-z])", " "),
        (r"\\(?:left|right)(?![a-z])", ""),
        (r"\\[lcvd]?dots(?:[bc]\b)?|[⋮⋱‥…⋯]|(?:\. ?){3,}|\.\.|[·・⋅]{3,}", " ... "),
        (r"\\(?:Rightarrow|Longrightarrow|implies|rightarrow|to)(?![a-z])|[⇒→⟹]", " => "),
        (r"\\not\s*=|=\s*\u0338|\ue020\s*=", "!="),
        (r"\\(le|ge)(?:qslant|qq?)?(?![a-z])", r"\\\1 "),
        (r"\\forall|∀", " "),
        (r"\\ell(?![a-z])", "l"),
        (r"\\\{|\\lbrace", _OPEN_SET),
        (r"\\\}|\\rbrace", _CLOSE_SET),
        (r"\\(?:math[a-z]+|text[a-z]*|operatorname|bm|boldsymbol)\s*" + _BRACED, r"{\1}"),
        (r"(?<=\d)(?:\\[,;:! ]|\s|\{,\}|~)+(?=\d{3}(?!\d))", ""),
        (r"\\[dt]?frac\s*(\w)\s*(\w)", r"\\frac{\1}{\2}"),
        (r"(\\[dt]?frac\s*\{[^{}]*\})\s*(\w)", r"\1{\2}"),
        (r"(?<=[A-Za-z])(?:'|′|\^\{?\\prime\}?)", "p"),
        (r"\\sum(?:\\limits)?(?:\s*[_^]\s*(?:" + _BRACED + r"|\w)){0,2}", " sum "),
        (r"\\lbrack", "["),
        (r"\\rbrack", "]"),
    )
]


class Reference(NamedTuple):
    """A name with its subscripts, as in `a[i,j]`."""

    base: str
    subscripts: tuple[str, ...] = ()

    def __str__(self) -> str:
        if not self.subscripts:
            return self.base
        return f"{self.base}[{','.join(self.subscripts)}]"


def plain_formula(tex: str) -> str:
    for pattern, replacement in _REWRITES:
        tex = pattern.sub(replacement, tex)
    # Lowered Unicode letters become subscripts only in `plain`.
    text = _bracketed_subscripts(plain(_bracketed_subscripts(tex)))
    text = text.replace("{}", "")
    text = re.sub(rf"=\s*(?=[{{{_OPEN_SET}][-\d, ]+,[-\d ]+[}}{_CLOSE_SET}])", " in ", text)
    text = re.sub(r"^- (?=\d)", "-", text.strip())
    text = re.sub(r"\bin\s*\{([^{}]*)\}", rf"in {_OPEN_SET}\1{_CLOSE_SET}", text)
    for _ in range(3):
        text = re.sub(r"\{\s*([\w.]*|\([^{}]*\))\s*\}", r"\1", text)
    text = text.translate(str.maketrans(f"{{}}{_OPEN_SET}{_CLOSE_SET}", "(){}"))
    text = re.sub(r"\b(min|max|gcd)\s*\{([^{}]*)\}", r"\1(\2)", text)
    text = re.sub(r"(?<![\w^,{\[])[1-9]\d{0,2}(?:,\d{3})+(?!\d)", _without_commas, text)
    text = re.sub(r"\]\s*\[", ",", text).replace("==", "=")
    text = re.sub(_SUM_WITH_DOTS, r"sum(\1\2[i]\1)", text)
    text = re.sub(r"\s*\^\s*", "^", text)
    text = re.sub(r"(?<![\w^.])([1-9])\.10\^", r"\1*10^", text)
    return " ".join(text.split())


def _bracketed_subscripts(text: str) -> str:
    def bracketed(found: re.Match[str]) -> str:
        return f"[{_bracketed_subscripts(found[1] or found[2] or '').strip()}]"

    return re.sub(rf"\s*(?<!\\)_\s*(?:{_BRACED}|(\d+|[ij]{{2}}\b|\w))", bracketed, text)


def _without_commas(found: re.Match[str]) -> str:
    return found[0].replace(",", "")


def split(formula: str, separator: str) -> list[str]:
    """The parts between the matches of a pattern, where those are outside all brackets."""
    return split_keeping(formula, separator)[::2]


def split_keeping(formula: str, separator: str) -> list[str]:
    """The parts, with each separator between its two neighbours."""
    parts = []
    depth = start = 0
    for found in re.finditer(rf'"[^"]*"|([(\[{{])|([)\]}}])|(?P<separator>{separator})', formula):
        depth += bool(found[1]) - bool(found[2])
        if found["separator"] and depth == 0:
            parts += [formula[start : found.start()].strip(), found[0].strip()]
            start = found.end()
    return [*parts, formula[start:].strip()]


def inside_brackets(formula: str, brackets: str = "()") -> str | None:
    """What a pair of brackets around the whole formula holds."""
    if formula[:1] + formula[-1:] != brackets:
        return None
    depth = 0
    for letter in formula[:-1]:
        depth += (letter == brackets[0]) - (letter == brackets[1])
        if depth == 0:
            return None
    return formula[1:-1].strip()


def is_relation(formula: str) -> bool:
    return re.search(COMPARISON, formula) is not None


def is_integer(formula: str) -> bool:
    return re.fullmatch(r"-?[0-9]{1,30}", formula) is not None


def reference_of(found: re.Match[str]) -> Reference:
    """From a match of `REFERENCE`."""
    if not found[2]:
        return Reference(found[1])
    subscripts = re.sub(r"\s", "", found[2])
    if re.fullmatch(r"[ij][ijkmn1-9]|[1-9][ij]", subscripts):  # Two, with no comma between.
        return Reference(found[1], tuple(subscripts))
    return Reference(found[1], tuple(split(subscripts, ",")))


def references(formula: str) -> list[Reference]:
    """Those that are not within another's subscripts."""
    found = map(reference_of, REFERENCE.finditer(formula))
    return [one for one in found if one.base not in FUNCTIONS and one.base not in KEYWORDS]


def as_reference(formula: str) -> Reference | None:
    found = REFERENCE.fullmatch(formula)
    return reference_of(found) if found else None


def listed_names(formula: str) -> list[Reference | None] | None:
    """The names of `a, b`, `(x, y)` or `a[1] ... a[n]`, with None for the dots.

    It is None itself if the formula is more than such a list.
    """
    formula = inside_brackets(formula) or formula
    if not re.fullmatch(r"[\s,.]*", REFERENCE.sub("", formula)):
        return None
    parts = re.finditer(rf"{REFERENCE.pattern}|\.\.\.", formula)
    names = [reference_of(part) if part[1] else None for part in parts]
    return names if any(names) else None


def plus(formula: str, amount: int) -> str:
    """With its constant terms folded into one: `n - 1` plus 1 is `n`."""
    terms = split_keeping(formula, r"(?<=[\w)\]|])\s*[-+]")
    kept = ""
    for sign, term in zip(["+", *terms[1::2]], terms[::2], strict=True):
        if is_integer(term):
            amount += int(term) if sign == "+" else -int(term)
        else:
            kept += f" {sign} {term}"
    kept = kept.removeprefix(" + ")
    if not kept or kept.startswith(" - "):
        return f"{amount}{kept}"
    if amount:
        return f"{kept} {'+' if amount > 0 else '-'} {abs(amount)}"
    return kept


def same(left: str, right: str) -> bool:
    """Whether two formulas are spelled alike, but for spaces, case and signs of products."""
    return re.sub(r"[\s*]", "", left).lower() == re.sub(r"[\s*]", "", right).lower()
