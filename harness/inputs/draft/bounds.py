"""Guesses each field's bounds, or the pattern of its words, from its values in the samples."""

import string
from collections.abc import Iterator
from decimal import Decimal

from harness.inputs.draft.columns import Column, Kind
from harness.inputs.draft.layout import Field
from harness.inputs.draft.rules import Graph, Names, numberings

_RANGES = (("a-z", string.ascii_lowercase), ("A-Z", string.ascii_uppercase), ("0-9", string.digits))
_ENOUGH_LETTERS = 4
"""With this many different characters of a range such as a-z, the whole range is assumed."""
_MOST_KEYWORDS = 4
"""The most distinct words that are listed as alternatives, as in `add|del`."""
_FEWEST_INDICES = 4
"""With fewer distinct values, a list must reach two different `n` to be taken for indices."""


def guessed_bounds(column: Column, names: Names, graph: Graph | None) -> Iterator[str]:
    """Yields the spec lines that bound a column. If its values are vertices, `graph` is theirs."""
    name = names[column.field]
    if column.kind is Kind.WORD:
        yield f"{name} matches {_pattern(column, names)}"
        return

    numbering: tuple[Field, int] | None
    if graph:
        numbering = (graph.vertices, graph.first)
    else:
        numbering = _as_indices(column)
    if numbering:
        size, first = numbering
        comparison = "<=" if first == 1 else "<"
        yield f"{first} <= {name} {comparison} {names[size]}"
    else:
        least, most = column.extremes
        yield f"{least} <= {name} <= {most}"

    if column.kind is Kind.DECIMAL:
        places = {-int(Decimal(token).as_tuple().exponent) for token in column.tokens}
        if len(places) > 1:
            yield f"{name} has at most {max(places)} decimals"
        else:
            yield f"{name} has {max(places)} decimals"


def _as_indices(column: Column) -> tuple[Field, int] | None:
    """Returns (n, first) if the values look like indices into n items, numbered from 0 or 1.

    They must be in range in every sample, and reach the last index often enough.
    """
    if not column.is_list:
        return None
    evidence = numberings(column)
    needed = 1 if len(column.tokens) >= _FEWEST_INDICES else 2
    best = max(evidence, key=evidence.__getitem__, default=None)
    if best and evidence[best] >= needed:
        return best
    return None


def _pattern(column: Column, names: Names) -> str:
    """Returns a pattern for a column of words, such as `[a-z]{n}`, `add|del` or `[01]{2,5}`."""
    lengths = sorted(set(map(len, column.tokens)))
    # A lone word of one or two letters may have the length of some field by chance.
    if column.length_fields and (column.in_table or lengths[-1] > 2 or len(lengths) > 1):
        # In a square grid, prefer the number that does not already count the rows.
        rows = column.length.fields if column.length else ()
        width = min(column.length_fields, key=lambda field: field in rows)
        return f"{_alphabet(column)}{{{names[width]}}}"

    uses = sum(len(group.tokens) for group in column.groups)
    are_few = len(column.tokens) <= min(_MOST_KEYWORDS, uses / 2)
    shares_line = len(column.line.fields) > 1
    if are_few and lengths[-1] > 1 and shares_line and all(map(str.isalpha, column.tokens)):
        return "|".join(sorted(column.tokens))

    if len(lengths) > 1:
        return f"{_alphabet(column)}{{{lengths[0]},{lengths[-1]}}}"
    if lengths == [1]:
        return _alphabet(column)
    return f"{_alphabet(column)}{{{lengths[0]}}}"


def _alphabet(column: Column) -> str:
    """Returns a character class that covers the column's words."""
    letters = set().union(*column.tokens)
    ranges = ""
    for short, members in _RANGES:
        if len(letters & set(members)) >= _ENOUGH_LETTERS and not _is_small_alphabet(letters):
            ranges += short
            letters -= set(members)
    return f"[{ranges}{''.join(map(_escaped, sorted(letters)))}]"


def _is_small_alphabet(letters: set[str]) -> bool:
    """Whether the letters are exactly the DNA bases, or the four directions."""
    return "".join(sorted(letters)).upper() in ("ACGT", "DLRU", "ENSW")


def _escaped(letter: str) -> str:
    if letter in "\\[]^-;":
        return "\\" + letter
    return letter
