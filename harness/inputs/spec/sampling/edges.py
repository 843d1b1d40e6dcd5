"""Makes any list of edges obey a pair's rules, and keeps in place those that already do.

An edge that is out of range, a forbidden loop or a repeat becomes a hole. Holes are used first to
connect the graph, and the rest are filled with random edges.
"""

from array import array
from collections.abc import Sequence, Set
from itertools import chain, combinations, islice, product

from harness.inputs.dice import Dice

Edge = tuple[int, int]
_HOLE = (0, 0)
"""Marks a hole. Vertices are numbered from 1."""
_DENSE_PAIRS_PER_EDGE = 8
"""With at most so many pairs of vertices for each edge, listing all the pairs takes O(m) time."""


def orient_edges(edges: Sequence[Edge], properties: Set[str]) -> tuple[list[int], list[int]]:
    """Returns the tails and the heads, with each edge turned the way that the rules ask."""
    if "ascending" not in properties and "descending" not in properties:
        return [a for a, _ in edges], [b for _, b in edges]
    lower = [a if a < b else b for a, b in edges]
    upper = [b if a < b else a for a, b in edges]
    if "ascending" in properties:
        return lower, upper
    return upper, lower


def mend_edges(
    proposed: list[Edge], n: int, m: int, properties: Set[str], dice: Dice, has_tree: bool
) -> list[Edge] | None:
    """Returns `m` edges on the vertices 1 to `n` that obey `properties`, or None if there are none.

    `has_tree` says that the proposed edges are a spanning tree, and so need no connecting. An order
    of the ends is left to `orient_edges`.
    """
    no_loops = not properties.isdisjoint(("no loops", "simple", "acyclic", "tree", "forest"))
    fewest_vertices = 2 if no_loops else 1
    if m and n < fewest_vertices:
        return None

    edges, holes = proposed[:m], []
    for row, (a, b) in enumerate(edges):
        if a < 1 or b < 1 or a > n or b > n or (a == b and no_loops):
            edges[row] = _HOLE
            holes.append(row)
    holes += range(len(edges), m)
    edges += [_HOLE] * (m - len(edges))

    ignores_direction = not properties.isdisjoint(("simple", "acyclic", "ascending", "descending"))
    is_unique = "simple" in properties or "unique" in properties
    if is_unique:
        holes = _drop_repeats(edges, ignores_direction)
    if not has_tree and not properties.isdisjoint(("tree", "forest", "connected")):
        holes = _connect(edges, n, dice)

    if holes:
        seen = None
        if is_unique:
            seen = set(_keys(edges, ignores_direction))
        fresh = _fresh_edges(n, len(holes), m, seen, ignores_direction, no_loops, dice)
        if len(fresh) < len(holes):
            return None
        for at, row in enumerate(holes):
            edges[row] = fresh[at]
    if "acyclic" in properties:
        return _without_cycles(edges)
    return edges


def _keys(edges: list[Edge], ignores_direction: bool) -> list[Edge]:
    """Returns a key for each edge, equal for edges that count as the same."""
    if not ignores_direction:
        return edges
    return [edge if edge[0] < edge[1] else (edge[1], edge[0]) for edge in edges]


def _drop_repeats(edges: list[Edge], ignores_direction: bool) -> list[int]:
    """Turns each repeated edge into a hole. Returns the rows of all the holes."""
    seen, holes = {_HOLE}, []
    for row, key in enumerate(_keys(edges, ignores_direction)):
        if key in seen:
            edges[row] = _HOLE
            holes.append(row)
        seen.add(key)
    return holes


def _connect(edges: list[Edge], n: int, dice: Dice) -> list[int]:
    """Links the components, in the holes first and then in place of edges that close a cycle.

    Returns the holes that are left.
    """
    holes, spare = [], []
    # A forest may have far more vertices than edges, and then the first ones are enough.
    last = min(n, 3 * len(edges) + 2)
    # A union-find with path halving, in which 0 marks a leader. An array fits the cache.
    leader = array("i", [0]) * (last + 1)
    for row, (a, b) in enumerate(edges):
        if not a or a > last or b > last:
            holes.append(row)
            continue
        while up := leader[a]:
            if above := leader[up]:
                leader[a] = up = above
            a = up
        while up := leader[b]:
            if above := leader[up]:
                leader[b] = up = above
            b = up
        # The lower leader stays, so a large part keeps its own, and its paths stay short.
        if a == b:
            spare.append(row)
        elif a < b:
            leader[b] = a
        else:
            leader[a] = b

    # Each component is linked to a random earlier one. The slice drops index 0, which is no vertex.
    leaders = [vertex for vertex, up in enumerate(leader) if not up][1:]
    rows = chain(holes, reversed(spare))
    for at, row in enumerate(islice(rows, len(leaders) - 1), 1):
        edges[row] = leaders[dice.between(0, at - 1)], leaders[at]
    return [row for row in holes if edges[row] is _HOLE]


def _fresh_edges(
    n: int,
    count: int,
    m: int,
    seen: set[Edge] | None,
    ignores_direction: bool,
    no_loops: bool,
    dice: Dice,
) -> list[Edge]:
    """Returns at least `count` new edges, if there are so many, for a graph that is to have `m`.

    `seen` has the keys of the edges to avoid, or is None if repeats are allowed.
    """
    if seen is not None and n * n <= _DENSE_PAIRS_PER_EDGE * m:
        # In a dense graph many random edges would be taken, so the free ones are listed.
        vertices = range(1, n + 1)
        if ignores_direction:
            candidates = [*combinations(vertices, 2), *((v, v) for v in vertices)]
        else:
            candidates = list(product(vertices, vertices))
        free = [(a, b) for a, b in candidates if (a, b) not in seen and (a != b or not no_loops)]
        dice.shuffle(free)
        return free

    fresh: list[Edge] = []
    while (missing := count - len(fresh)) > 0:
        # Two spare edges mostly save a small case a second round.
        ends = iter(dice.many(2 * (missing + 2), 1, n))
        for edge in zip(ends, ends, strict=True):  # Two ends at a time.
            a, b = edge
            if a == b and no_loops:
                continue
            if seen is not None:
                if ignores_direction and b < a:
                    key = (b, a)
                else:
                    key = edge
                if key in seen:
                    continue
                seen.add(key)
            fresh.append(edge)
    return fresh


def _without_cycles(edges: list[Edge]) -> list[Edge]:
    """Makes the edges acyclic, by reversing the back edges of a depth-first search.

    Every edge then leads to a vertex that finished earlier, so there can be no cycle. An acyclic
    graph has no back edge, and stays as it is.
    """
    successors: dict[int, list[int]] = {}
    for a, b in edges:
        successors.setdefault(a, []).append(b)

    finish_order: dict[int, int] = {}
    entered = set()
    for start in successors:
        stack = [start]
        while stack:
            vertex = stack[-1]
            entered.add(vertex)
            waiting = successors.get(vertex)
            if not waiting:
                finish_order.setdefault(stack.pop(), len(finish_order))
                continue
            other = waiting.pop()
            if other not in entered:
                stack.append(other)

    return [(a, b) if finish_order[a] > finish_order[b] else (b, a) for a, b in edges]
