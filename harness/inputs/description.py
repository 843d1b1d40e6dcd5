"""A large input in a few lines, in place of 200,000 numbers."""

import operator
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from harness.inputs.sets import set_of
from harness.inputs.view import Column, Pair
from harness.text import clipped, counted

_MOST_LINES = 8
_SHOWN_LETTERS = 60
_FEW_LETTERS = 4
_FEW_VALUES = 5
"""So few may well be in order by chance."""


class Part(NamedTuple):
    """A column of numbers or of strings, or a graph's edges, with the words that start its line."""

    label: str
    content: Column | Pair
    show: Callable[[int], str] = "{:,}".format


def describe(parts: Iterable[Part]) -> list[str]:
    """A line for each of the first few parts."""
    lines: list[str] = []
    for part in parts:
        if len(lines) == _MOST_LINES:
            return [*lines, "…"]
        lines.append(f"{part.label} {_summary(part)}")
    return lines


def _summary(part: Part) -> str:
    if isinstance(part.content, Pair):
        return _edges(part.content)
    values = part.content.values
    if isinstance(values[0], str):
        return _strings(values)
    return _numbers(values, part.show)


def _numbers(values: Sequence[int], show: Callable[[int], str]) -> str:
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


def _strings(strings: Sequence[str]) -> str:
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


def _edges(pair: Pair) -> str:
    edges = list(zip(pair.tail.values, pair.head.values, strict=True))
    if len(set(edges)) == 1:
        return "all {:,} {:,}".format(*edges[0])
    degrees = Counter(end for edge in edges for end in edge)
    busiest = max(degrees.values())
    if not pair.is_tree:
        return f"with up to {busiest:,} edges at a vertex"
    if busiest == 2:
        return "a path"
    if busiest == len(edges):
        return "a star"
    return f"a tree with {sum(degree == 1 for degree in degrees.values()):,} leaves"
