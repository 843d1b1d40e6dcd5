"""Implementations of the operators in `operators.py` that Python has no function for.

None of them raises: division by zero, an empty list and the like each have a defined result.
"""

import math
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any

from harness.inputs.sets import set_of
from harness.inputs.spec.errors import MOST_DIGITS

MOST_BITS = MOST_DIGITS * 10 // 3 + 1
"""The bit length that `MOST_DIGITS` allows. A decimal digit is just under 10/3 bits."""

GraphTest = Callable[[int, list[int], list[int]], bool]
"""Takes the number of vertices, and the tails and the heads of edges between them."""


def quotient(a: int, b: int) -> int:
    if not b:
        return 0
    return a // b


def remainder(a: int, b: int) -> int:
    if b:
        return a % b
    return a


def root(a: int) -> int:
    return math.isqrt(max(0, a))


def power(base: Any, exponent: Any) -> Any:
    """Returns `base ** exponent`, or 0 for a negative or fractional exponent.

    A result past the limit on digits is cut down to one that is just past it.
    """
    if exponent < 0 or exponent != int(exponent):
        return 0
    if abs(base) > 1:
        bits_per_factor = max(1, int(abs(base)).bit_length() - 1)
        exponent = min(exponent, MOST_BITS // bits_per_factor + 1)
    return base ** int(exponent)


def least(values: list[int]) -> int:
    return min(values, default=0)


def greatest(values: list[int]) -> int:
    return max(values, default=0)


def all_differ(*lists: list[Any]) -> bool:
    values = list(chain.from_iterable(lists))
    return len(set_of(values)) == len(values)


def occurrences(wanted: list[Any], values: list[Any]) -> list[int]:
    """Counts each wanted value in `values`. It sorts, as they may be aimed at a hash table."""
    ordered = sorted(values)
    return [bisect_right(ordered, value) - bisect_left(ordered, value) for value in wanted]


def are_among(wanted: list[Any], values: list[Any]) -> list[bool]:
    return list(map(set_of(values).__contains__, wanted))


def on_edges_within_range(test: GraphTest) -> Callable[[list[int], list[int], list[int]], bool]:
    """Wraps a graph test as an operator on lists, which is false if an end is no vertex."""

    def holds(counts: list[int], tails: list[int], heads: list[int]) -> bool:
        count = counts[0]
        if any(min(ends) < 1 or max(ends) > count for ends in (tails, heads) if ends):
            return False
        return test(count, tails, heads)

    return holds


def _count_components(count: int, edges: Iterable[tuple[int, int]]) -> int:
    """Counts the connected components of a graph on the vertices 1 to `count`."""
    # A union-find with path halving, in which 0 marks a leader. An array fits the cache.
    leader = array("l", [0]) * (count + 1)
    for a, b in edges:
        while up := leader[a]:
            if above := leader[up]:
                leader[a] = up = above
            a = up
        while up := leader[b]:
            if above := leader[up]:
                leader[b] = up = above
            b = up
        if a != b:
            count -= 1
            # The lower leader stays, so a large part keeps its own, and its paths stay short.
            if a < b:
                leader[b] = a
            else:
                leader[a] = b
    return count


def is_connected(count: int, tails: list[int], heads: list[int]) -> bool:
    return len(tails) >= count - 1 and _count_components(count, zip(tails, heads, strict=True)) <= 1


def is_tree(count: int, tails: list[int], heads: list[int]) -> bool:
    return len(tails) == count - 1 and is_connected(count, tails, heads)


def is_forest(_: int, tails: list[int], heads: list[int]) -> bool:
    # Relabel the vertices that occur, so that the cost does not depend on the vertex count.
    labels = {end: label for label, end in enumerate({*tails, *heads}, 1)}
    edges = ((labels[a], labels[b]) for a, b in zip(tails, heads, strict=True))
    # In a forest, every edge joins two components.
    return _count_components(len(labels), edges) == len(labels) - len(tails)


def is_simple(count: int, tails: list[int], heads: list[int]) -> bool:
    """Returns whether the undirected graph has no self-loops and no repeated edges."""
    edges = zip(tails, heads, strict=True)
    # Each edge becomes one integer, the same in both directions. A loop or a repeat adds none.
    different = {a * count + b if a < b else b * count + a for a, b in edges if a != b}
    return len(different) == len(tails)


def is_acyclic(_: int, tails: list[int], heads: list[int]) -> bool:
    """Tests a directed graph by Kahn's algorithm: a vertex is removed once no edge leads to it."""
    successors: dict[int, list[int]] = {}
    in_degree: dict[int, int] = {}
    for a, b in zip(tails, heads, strict=True):
        successors.setdefault(a, []).append(b)
        in_degree[b] = in_degree.get(b, 0) + 1
    free = [vertex for vertex in successors if vertex not in in_degree]
    for vertex in free:  # The list is the queue, and grows during the loop.
        for other in successors.get(vertex, ()):
            in_degree[other] -= 1
            if not in_degree[other]:
                free.append(other)
    return not any(in_degree.values())
