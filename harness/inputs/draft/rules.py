"""Finds rules that hold in every sample, each with the chance that it holds by accident.

The chances are rough estimates for uniform random values. People write samples, though, and favour
`1 2 3` and paths, so the chance for one list is never taken to be below `_least_chance`.
"""

import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from harness.inputs.draft.columns import Column, Kind
from harness.inputs.draft.layout import Field

Names = Mapping[Field, str]

_ORDERS: tuple[tuple[str, Callable[[int, int], bool]], ...] = (
    ("<", operator.lt),
    ("<=", operator.le),
    (">", operator.gt),
    (">=", operator.ge),
)


@dataclass(frozen=True)
class Rule:
    """A line of the spec that every sample satisfies, and the chance that this is an accident."""

    text: str
    chance: float


@dataclass(frozen=True)
class Graph:
    """Two neighbouring columns whose values are vertices, numbered from `first`."""

    vertices: Field
    """The field that gives the number of vertices."""
    first: int
    tails: Column
    heads: Column

    def samples(self) -> set[tuple[int, tuple[tuple[int, int], ...]]]:
        """Returns each distinct graph in the samples, as (number of vertices, edges)."""
        return {
            (group.scope[self.vertices], tuple(zip(tails, heads, strict=True)))
            for group, tails, heads in zip(
                self.tails.groups, self.tails.integers, self.heads.integers, strict=True
            )
        }


def numberings(column: Column) -> dict[tuple[Field, int], int]:
    """Finds the ways to read a column's values as indices into n items, numbered from 0 or 1.

    Each key is a pair (n, first) for which all values are in range. Its value is the strength of
    the evidence: the number of different n in the samples for which the last index occurs.
    """
    spans = [
        (group.scope, min(values), max(values))
        for group, values in zip(column.groups, column.integers, strict=False)
        if values
    ]

    found: dict[tuple[Field, int], int] = {}
    for n in column.earlier_integers:
        for first in (1, 0):
            fits = all(first <= least <= most < scope[n] + first for scope, least, most in spans)
            if spans and fits:
                reached = {scope[n] for scope, _, most in spans if most == scope[n] - 1 + first}
                found[n, first] = len(reached)
    return found


def graphs_in(columns: Sequence[Column]) -> Iterator[Graph]:
    """Yields a graph for each table whose first two columns look like the ends of edges."""
    for tails, heads in pairwise(columns):
        starts_row = tails.line.fields[:2] == (tails.field, heads.field)
        if not (starts_row and tails.length and tails.in_table and not heads.field.size):
            continue
        of_tails, of_heads = numberings(tails), numberings(heads)
        evidence = {key: of_tails[key] + of_heads[key] for key in of_tails if key in of_heads}
        if any(evidence.values()):
            graph = Graph(*max(evidence, key=evidence.__getitem__), tails, heads)
            if not _are_ranges({edge for _, edges in graph.samples() for edge in edges}):
                yield graph


def _are_ranges(pairs: set[tuple[int, int]]) -> bool:
    """Whether the pairs look like ranges `l r`: never decreasing, and sometimes equal."""
    return all(a <= b for a, b in pairs) and any(a == b for a, b in pairs)


def graph_rules(graph: Graph, names: Names) -> Iterator[Rule]:
    """Yields those of `tree`, `simple`, `u != v` and `connected` that hold."""
    n, u, v = names[graph.vertices], names[graph.tails.field], names[graph.heads.field]
    samples = graph.samples()
    connected = all(_is_connected(size, edges) for size, edges in samples)
    counted_by = graph.tails.length
    has_tree_size = (
        counted_by is not None
        and counted_by.template == "{0} - 1"
        and counted_by.fields == (graph.vertices,)
    )
    if connected and has_tree_size:
        # That there are n - 1 rows is itself most of the evidence.
        yield Rule(f"tree({n}, {u}, {v})", 0.5 ** sum(len(e) for _, e in samples) / 10)
        return

    if all(a != b for _, edges in samples for a, b in edges):
        # A random graph with d edges per vertex has about d loops and d² repeated edges. By the
        # Poisson distribution, an event that is expected x times is absent with chance exp(-x).
        density = [len(edges) / size for size, edges in samples if edges]
        if all(len(set(map(frozenset, edges))) == len(edges) for _, edges in samples):
            yield Rule(f"simple({n}, {u}, {v})", math.exp(-sum(d + d * d for d in density)))
        else:
            yield Rule(f"{u} != {v}", math.exp(-sum(density)))

    if connected:
        # The expected number of isolated vertices in a random graph with as many edges.
        isolated_vertices = [size * math.exp(-2 * len(e) / size) for size, e in samples]
        yield Rule(f"connected({n}, {u}, {v})", math.exp(-2 * sum(isolated_vertices)))


def list_rules(column: Column, names: Names) -> Iterator[Rule]:
    """Yields the rules that a list obeys: sorted, distinct, a permutation, or a tree's parents."""
    name = names[column.field]
    lists = {tuple(values) for values in column.integers if len(values) > 1}
    if not (column.is_list and column.length) or max(map(len, lists), default=0) < 3:
        return

    distinct = all(len(set(values)) == len(values) for values in lists)
    strictly_sorted = False
    for sign, holds in _ORDERS:
        if all(all(map(holds, values, values[1:])) for values in lists):
            chances = (max(_chance_sorted(values), _least_chance(values)) for values in lists)
            yield Rule(f"{name}[i] {sign} {name}[i+1]", math.prod(chances))
            strictly_sorted = distinct
            break

    if distinct:
        chance = math.prod(max(_chance_distinct(values), _least_chance(values)) for values in lists)
        if all(sorted(values) == [*range(1, len(values) + 1)] for values in column.integers):
            # That the values reach exactly the length is further evidence.
            yield Rule(f"permutation({name})", chance / 4 ** len(set(map(len, lists))))
        elif not strictly_sorted:
            yield Rule(f"distinct({name})", chance)

    # The parents of the vertices 2 to n of a tree.
    if column.length.template == "{0} - 1" and all(
        1 <= value <= i for values in column.integers for i, value in enumerate(values, 1)
    ):
        chances = (max(_chance_distinct(range(max(v))), _least_chance(v)) for v in lists)
        yield Rule(f"{name}[i] <= i", math.prod(chances) / 10)


def order_rules(left: Column, right: Column, names: Names) -> Iterator[Rule]:
    """Yields an order such as `l <= r` between two neighbouring single values, if one holds."""
    if left.line is not right.line or right.field.size or not (left.integers and right.integers):
        return
    pairs = {
        pair
        for lefts, rights in zip(left.integers, right.integers, strict=True)
        for pair in zip(lefts, rights, strict=True)
    }
    # Of two numbers on different scales, one is always the less, and no rule says so.
    lefts, rights = zip(*pairs, strict=True)
    if max(min(lefts), min(rights)) > min(max(lefts), max(rights)):
        return
    for sign, holds in _ORDERS:
        if all(holds(a, b) for a, b in pairs):
            unequal_pairs = sum(a != b for a, b in pairs)
            odds = 0.7 if sign[0] == "<" else 0.8
            yield Rule(f"{names[left.field]} {sign} {names[right.field]}", odds**unequal_pairs)
            return


def letter_rules(column: Column, names: Names) -> Iterator[Rule]:
    """Yields a rule for each letter that occurs exactly once in every grid, such as a start `S`."""
    if column.kind is not Kind.WORD or not (column.in_table and column.length_fields):
        return
    grids = {"".join(group.tokens) for group in column.groups}
    for letter in sorted(set("".join(grids))):
        if letter.isascii() and letter.isalpha() and all(g.count(letter) == 1 for g in grids):
            chance = math.prod(len(set(grid)) / len(grid) / 3 for grid in grids)
            yield Rule(f'count({names[column.field]}, "{letter}") = 1', chance)


def _is_connected(size: int, edges: Sequence[tuple[int, int]]) -> bool:
    neighbours: dict[int, list[int]] = {}
    for a, b in edges:
        neighbours.setdefault(a, []).append(b)
        neighbours.setdefault(b, []).append(a)
    if not edges:
        return size == 1
    reached = {edges[0][0]}
    stack = [*reached]
    while stack:
        fresh = set(neighbours[stack.pop()]) - reached
        reached |= fresh
        stack += fresh
    return len(reached) == size


def _chance_sorted(values: Sequence[int]) -> float:
    """Returns 1 / k!, where k is the number of distinct values."""
    return math.exp(-math.lgamma(len(set(values)) + 1))


def _chance_distinct(values: Sequence[int]) -> float:
    """Returns the chance that as many random values from the same range would all differ."""
    room = max(values) - min(values) + 1
    return math.prod(1 - taken / room for taken in range(len(values)))


def _least_chance(values: Sequence[int]) -> float:
    """Returns the lowest chance that one list may be given. An even spacing proves little."""
    evenly_spaced = len({b - a for a, b in pairwise(values)}) <= 1
    if evenly_spaced:
        return 0.7
    return 0.6 ** len(values)
