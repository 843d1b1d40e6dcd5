"""The range of each name's values, which samples can only hint at."""

import string
from collections.abc import Iterator
from decimal import Decimal

from harness.inputs.draft.columns import Column, Kind
from harness.inputs.draft.layout import Field
from harness.inputs.draft.rules import Graph, Names, numberings

# So many different letters of a range stand for all of it.
_RANGES = (("a-z", string.ascii_lowercase), ("A-Z", string.ascii_uppercase), ("0-9", string.digits))
_ENOUGH_LETTERS = 4
_MOST_KEYWORDS = 4
_FEWEST_INDICES = 4


def guessed_bounds(column: Column, names: Names, graph: Graph | None) -> Iterator[str]:
    """`graph` is the one whose vertices the column holds."""
    name = names[column.field]
    if column.kind is Kind.WORD:
        yield f"{name} matches {_pattern(column, names)}"
    elif numbering := (graph.vertices, graph.first) if graph else _as_indices(column):
        size, first = numbering
        yield f"{first} <= {name} {'<=' if first else '<'} {names[size]}"
    else:
        least, most = column.extremes
        yield f"{least} <= {name} <= {most}"
    if column.kind is Kind.DECIMAL:
        places = {-int(Decimal(token).as_tuple().exponent) for token in column.tokens}
        yield f"{name} has {'at most ' * (len(places) > 1)}{max(places)} decimals"


def _as_indices(column: Column) -> tuple[Field, int] | None:
    """Values within 1..n in every sample, if they reach n often enough."""
    reached = numberings(column) if column.is_list else {}
    needed = 1 if len(column.tokens) >= _FEWEST_INDICES else 2
    best = max(reached, key=reached.__getitem__, default=None)
    return best if best and reached[best] >= needed else None


def _pattern(column: Column, names: Names) -> str:
    lengths = sorted(set(map(len, column.tokens)))
    if column.word_lengths and (column.in_table or lengths[-1] > 2 or len(lengths) > 1):
        rows = column.length.fields if column.length else ()
        width = min(column.word_lengths, key=lambda field: field in rows)
        return f"{_alphabet(column)}{{{names[width]}}}"
    uses = sum(len(group.tokens) for group in column.groups)
    few = len(column.tokens) <= min(_MOST_KEYWORDS, uses / 2)
    if (
        few
        and lengths[-1] > 1
        and len(column.line.fields) > 1
        and all(map(str.isalpha, column.tokens))
    ):
        return "|".join(sorted(column.tokens))
    if len(lengths) > 1:
        return f"{_alphabet(column)}{{{lengths[0]},{lengths[-1]}}}"
    return _alphabet(column) + f"{{{lengths[0]}}}" * (lengths != [1])


def _alphabet(column: Column) -> str:
    letters = set().union(*column.tokens)
    ranges = ""
    for short, members in _RANGES:
        if len(letters & set(members)) >= _ENOUGH_LETTERS and not _is_small_alphabet(letters):
            ranges += short
            letters -= set(members)
    return f"[{ranges}{''.join(map(_escaped, sorted(letters)))}]"


def _is_small_alphabet(letters: set[str]) -> bool:
    return "".join(sorted(letters)).upper() in ("ACGT", "DLRU", "ENSW")


def _escaped(letter: str) -> str:
    return "\\" * (letter in "\\[]^-;") + letter
