"""Summarises a large input in a few lines, for reports that cannot show 200,000 numbers."""

import operator
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from harness.inputs.sets import set_of
from harness.inputs.view import Column, Pair
from harness.text import clipped, counted

_MOST_LINES = 8
"""Parts after this many are replaced by an ellipsis."""
_SHOWN_LETTERS = 60
"""A single string of up to this length is shown whole."""
_FEW_LETTERS = 4
"""An alphabet of up to this size is listed. For a larger one, a sample string is shown."""
_FEW_VALUES = 5
"""A list this short is not called sorted, because it may well be in order by chance."""


class Part(NamedTuple):
    """A column of numbers or of strings, or a graph's edges, with the words that start its line."""

    label: str
    content: Column | Pair
    show: Callable[[int], str] = "{:,}".format


def describe(parts: Iterable[Part]) -> list[str]:
    """Returns one line of summary for each of the first few parts."""
    lines: list[str] = []
    for part in parts:
        if len(lines) == _MOST_LINES:
            return [*lines, "…"]
        lines.append(f"{part.label} {_summary(part)}")
    return lines


def _summary(part: Part) -> str:
    if isinstance(part.content, Pair):
        return _summarise_edges(part.content)
    values = part.content.values
    if isinstance(values[0], str):
        return _summarise_strings(values)
    return _summarise_numbers(values, part.show)


def _summarise_numbers(values: Sequence[int], show: Callable[[int], str]) -> str:
    least, most = min(values), max(values)
    if len(values) == 1:
        return show(least)
    if least == most:
        return f"all {show(least)}"

    span = f"from {show(least)} to {show(most)}"
    if len(values) <= _FEW_VALUES:
        return span
    if all(map(operator.le, values, values[1:])):
        return f"sorted, {span}"
    if all(map(operator.ge, values, values[1:])):
        return f"falling, {span}"
    return f"with {len(set_of(values)):,} different values, {span}"


def _summarise_strings(strings: Sequence[str]) -> str:
    first = strings[0]
    if len(strings) == 1 and len(first) <= _SHOWN_LETTERS:
        return first or "(empty)"
    sample = clipped(first, _SHOWN_LETTERS // 2)
    if len(strings) == 1:
        return f"{sample} ({counted(len(first), 'letter')})"

    least, most = min(map(len, strings)), max(map(len, strings))
    summary = f"of length {least:,}"
    if least < most:
        summary += f" to {most:,}"

    letters = "".join(sorted(set("".join(strings))))
    if len(letters) > _FEW_LETTERS:
        summary += f", such as {sample}"
    elif letters:
        summary += f", made of {letters}"
    return summary


def _summarise_edges(pair: Pair) -> str:
    edges = list(zip(pair.tail.values, pair.head.values, strict=True))
    if len(set(edges)) == 1:
        return "all {:,} {:,}".format(*edges[0])

    degrees = Counter(end for edge in edges for end in edge)
    max_degree = max(degrees.values())
    if not pair.is_tree:
        return f"with up to {max_degree:,} edges at a vertex"
    if max_degree == 2:
        return "a path"
    if max_degree == len(edges):
        return "a star"
    leaves = list(degrees.values()).count(1)
    return f"a tree with {leaves:,} leaves"
