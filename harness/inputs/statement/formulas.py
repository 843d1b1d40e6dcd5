"""The parts of a formula in the plain spelling of `tex.py`, such as `1 <= a[i,j] <= 2*10^5`."""

import re
from typing import NamedTuple

from harness.inputs.spec.expressions import operators

NAME = r"[^\W\d_][^\W_]*"
DOTS = "..."
COMPARISON = r"<=|>=|!=|<|>|=(?!>)|(?<!\[)\bin\b"
FUNCTIONS = frozenset(operators.FUNCTIONS) - operators.GRAPH_TESTS
"""Those of the spec that a formula may call. What holds of a graph is said in words."""
KEYWORDS = frozenset(("and", "if", "in", "mod", "not", "or", "then"))
RUNNING = ("i", "j", "k")
"""The subscripts that stand for any place in a list."""
QUOTED = r'("[^"]*")'

_SUBSCRIPTS = r"\[((?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*\])*\])*)\]"
REFERENCE = re.compile(rf"(?<![^\W\d])({NAME})(?:{_SUBSCRIPTS})?")


class Reference(NamedTuple):
    """A name with its subscripts, as in `a[i,j]`."""

    base: str
    subscripts: tuple[str, ...] = ()

    def __str__(self) -> str:
        if not self.subscripts:
            return self.base
        return f"{self.base}[{','.join(self.subscripts)}]"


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
    found = map(reference_of, REFERENCE.finditer(re.sub(QUOTED, "", formula)))
    return [reference for reference in found if not is_reserved(reference.base)]


def compared_references(formula: str) -> list[Reference]:
    """Those that are compared as numbers. The s of `|s|` may be a string."""
    return references(" ".join(formula.split("|")[::2]))


def is_reserved(name: str) -> bool:
    return name in FUNCTIONS or name in KEYWORDS


def as_reference(formula: str) -> Reference | None:
    found = REFERENCE.fullmatch(formula)
    if not found:
        return None
    return reference_of(found)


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
