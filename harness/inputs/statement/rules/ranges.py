"""Handles ranges of subscripts, such as `(1 <= i < j <= n)`, which say where a rule applies."""

import re
from collections.abc import Iterator

from harness.inputs.statement.expressions import Translator
from harness.inputs.statement.formulas import (
    COMPARISON,
    DOTS,
    RUNNING,
    as_reference,
    inside_brackets,
    is_integer,
    plus,
    references,
    same,
    split,
)
from harness.inputs.statement.layouts.model import Variable
from harness.inputs.statement.names import Unreadable
from harness.inputs.statement.rules.chains import Chain, chains_of


def is_range(formula: str, translator: Translator) -> bool:
    """Whether a relation is a range of subscripts, like `1 <= i <= n` but not `1 <= p[i] <= i`."""
    sides = split(formula, COMPARISON)
    if any(reference.subscripts for reference in references(formula)):
        # A row may have a length of its own, as in `1 <= j <= k[i]`.
        return len(sides) > 2 and sides[0] in ("0", "1") and sides[1] in ("i", "j")

    terms = [term for side in sides for term in split(inside_brackets(side) or side, "[,;]")]
    indices = [term for term in terms if term in RUNNING and translator.is_index(term)]
    names = [term for term in terms if as_reference(term)]
    # A range has its indices and two ends. With more terms, the formula also bounds a variable.
    is_bounded_further = len(sides) > len(indices) + 2 and "," not in formula and ";" not in formula
    return bool(indices) and len(names) <= len(indices) + 2 and not is_bounded_further


def limits_for(rule: str, range_: str, translator: Translator) -> Iterator[str]:
    """Yields the parts of a range that restrict the rule.

    A part that covers the whole list is left out, as a spec's rule holds everywhere by default.
    """
    if any(re.search(r"\bi\b", variable.count) for variable in translator.variables(rule)):
        return  # The range of a triangle's values only says that they are a triangle.
    for chain in chains_of(_without_dots(range_)):
        indices = [term for term in chain.terms if translator.is_index(term)]
        if not all(re.search(rf"\b{index}\b", rule) for index in indices):
            continue
        if chain.signs == ("!=",) and chain.terms[1] == "1":
            yield f"{chain.terms[0]} >= 2"  # The spec finds bounds under this, and not under `!=`.
        elif len(indices) != 1 or not _is_whole(chain, rule, translator):
            yield str(chain)


def _without_dots(range_: str) -> str:
    """Rewrites `i = 1, 2, ..., n` as `1 <= i <= n`."""
    if DOTS not in range_:
        return range_
    index, *values = filter(None, map(str.strip, re.split(r"[=,{}]|\bin\b", range_)))
    if len(values) < 2:
        raise Unreadable
    return f"{values[0]} <= {index} <= {values[-1]}"


def _is_whole(chain: Chain, rule: str, translator: Translator) -> bool:
    """Whether a range such as `1 <= i <= n` covers every position at which the rule could hold."""
    if len(chain.terms) != 3 or not all("<" in sign for sign in chain.signs):
        return False
    low, index, high = chain.terms
    if not is_integer(low):
        return False
    is_on_neighbours = re.search(rf"\b{index}\s*[-+]\s*1\s*\]", rule)
    # A rule on `a[i]` and `a[i + 1]` leaves out one end only because that has no neighbour.
    if is_on_neighbours and int(low) <= 2:
        return True

    least = int(low)
    if chain.signs[0] == "<":
        least += 1
    offset = -1 if chain.signs[1] == "<" else 0
    greatest = plus(high, offset)
    lists = [str(reference) for reference in references(rule) if index in reference.subscripts]
    return all(
        least <= variable.first and is_last_index(greatest, variable, translator)
        for variable in translator.variables(", ".join(lists))
    )


def is_last_index(index: str, variable: Variable, translator: Translator) -> bool:
    """Whether the formula `index` could be the last subscript of the variable's list or string."""
    repeats = translator.names.places[variable].repeats
    counts = [variable.count, variable.width, *(repeat.count for repeat in repeats)]
    lasts = [plus(count, variable.first - 1) for count in counts if count]
    is_own_length = "[" in index or "|" in index
    return is_own_length or not lasts or any(same(index, last) for last in lasts)
