"""Takes apart formulas in the plain spelling of tex.py, such as `1 <= a[i,j] <= 2*10^5`."""

import re
from typing import NamedTuple

from harness.inputs.spec.expressions import operators

NAME = r"[^\W\d_][^\W_]*"
DOTS = "..."
COMPARISON = r"<=|>=|!=|<|>|=(?!>)|(?<!\[)\bin\b"
FUNCTIONS = frozenset(operators.FUNCTIONS) - operators.GRAPH_TESTS
"""The spec's functions that a formula may call. Properties of graphs are stated in words."""
KEYWORDS = frozenset(("and", "if", "in", "mod", "not", "or", "then"))
RUNNING = ("i", "j", "k")
"""The subscripts that stand for any position in a list."""
QUOTED = r'("[^"]*")'

_SUBSCRIPTS = r"\[((?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*\])*\])*)\]"
"""Matches square brackets, with up to two more levels inside, as in `[p[q[i]]]`."""
REFERENCE = re.compile(rf"(?<![^\W\d])({NAME})(?:{_SUBSCRIPTS})?")
"""Matches a name (group 1), and its subscripts if it has any (group 2)."""


class Reference(NamedTuple):
    """A name with its subscripts, as in `a[i,j]`."""

    base: str
    subscripts: tuple[str, ...] = ()

    def __str__(self) -> str:
        if not self.subscripts:
            return self.base
        return f"{self.base}[{','.join(self.subscripts)}]"


def split(formula: str, separator: str) -> list[str]:
    """Splits at each match of the pattern `separator` that is outside all brackets and quotes."""
    return split_keeping(formula, separator)[::2]


def split_keeping(formula: str, separator: str) -> list[str]:
    """Like `split`, but keeps the separators, at the odd indices."""
    parts = []
    depth = start = 0
    for found in re.finditer(rf'"[^"]*"|([(\[{{])|([)\]}}])|(?P<separator>{separator})', formula):
        if found[1]:
            depth += 1
        elif found[2]:
            depth -= 1
        if found["separator"] and depth == 0:
            parts += [formula[start : found.start()].strip(), found[0].strip()]
            start = found.end()
    return [*parts, formula[start:].strip()]


def inside_brackets(formula: str, brackets: str = "()") -> str | None:
    """Returns the contents of a pair of brackets around the whole formula, or None."""
    if formula[:1] + formula[-1:] != brackets:
        return None
    depth = 0
    for letter in formula[:-1]:
        if letter == brackets[0]:
            depth += 1
        if letter == brackets[1]:
            depth -= 1
        if depth == 0:
            return None
    return formula[1:-1].strip()


def is_relation(formula: str) -> bool:
    return re.search(COMPARISON, formula) is not None


def is_integer(formula: str) -> bool:
    return re.fullmatch(r"-?[0-9]{1,30}", formula) is not None


def reference_of(found: re.Match[str]) -> Reference:
    """Converts a match of `REFERENCE`."""
    if not found[2]:
        return Reference(found[1])
    subscripts = re.sub(r"\s", "", found[2])
    if re.fullmatch(r"[ij][ijkmn1-9]|[1-9][ij]", subscripts):  # Two, with no comma between.
        return Reference(found[1], tuple(subscripts))
    return Reference(found[1], tuple(split(subscripts, ",")))


def references(formula: str) -> list[Reference]:
    """Returns the names in a formula, except functions, keywords and those inside subscripts."""
    found = map(reference_of, REFERENCE.finditer(re.sub(QUOTED, "", formula)))
    return [reference for reference in found if not is_reserved(reference.base)]


def compared_references(formula: str) -> list[Reference]:
    """Returns the names used as numbers: all but the `s` of `|s|`, which may be a string."""
    outside_bars = formula.split("|")[::2]
    return references(" ".join(outside_bars))


def is_reserved(name: str) -> bool:
    return name in FUNCTIONS or name in KEYWORDS


def as_reference(formula: str) -> Reference | None:
    """Returns the formula as a `Reference` if it is a single name, or else None."""
    found = REFERENCE.fullmatch(formula)
    if not found:
        return None
    return reference_of(found)


def listed_names(formula: str) -> list[Reference | None] | None:
    """Returns the names of `a, b`, `(x, y)` or `a[1] ... a[n]`, with None for the dots.

    Returns None if the formula is anything but such a list.
    """
    formula = inside_brackets(formula) or formula
    if not re.fullmatch(r"[\s,.]*", REFERENCE.sub("", formula)):
        return None

    names: list[Reference | None] = []
    for part in re.finditer(rf"{REFERENCE.pattern}|\.\.\.", formula):
        if part[1]:
            names.append(reference_of(part))
        else:
            names.append(None)
    if not any(names):
        return None
    return names


def plus(formula: str, amount: int) -> str:
    """Adds `amount` to a formula, folding its constant terms: `n - 1` plus 1 is `n`."""
    # Split at each + or - that follows a value. Terms and signs then alternate.
    terms = split_keeping(formula, r"(?<=[\w)\]|])\s*[-+]")
    variable_terms = ""
    for sign, term in zip(["+", *terms[1::2]], terms[::2], strict=True):
        if not is_integer(term):
            variable_terms += f" {sign} {term}"
        elif sign == "+":
            amount += int(term)
        else:
            amount -= int(term)

    variable_terms = variable_terms.removeprefix(" + ")
    if not variable_terms or variable_terms.startswith(" - "):
        return f"{amount}{variable_terms}"
    if amount > 0:
        return f"{variable_terms} + {amount}"
    if amount < 0:
        return f"{variable_terms} - {-amount}"
    return variable_terms


def same(left: str, right: str) -> bool:
    """Whether two formulas are spelled alike, ignoring spaces, case and `*`."""
    return re.sub(r"[\s*]", "", left).lower() == re.sub(r"[\s*]", "", right).lower()
