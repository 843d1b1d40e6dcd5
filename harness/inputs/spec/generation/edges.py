"""Makes any list of edges obey a pair's rules, and keeps in place those that already do."""

from collections.abc import Iterator, Sequence, Set
from itertools import combinations, product

from harness.inputs.spec.dice import Dice

Edge = tuple[int, int]
_NONE = (0, 0)


class Parts:
    """The connected parts of a graph."""

    def __init__(self) -> None:
        self._leader: dict[int, int] = {}

    def find(self, vertex: int) -> int:
        leader, root = self._leader, vertex
        while root in leader:
            root = leader[root]
        while vertex != root:
            leader[vertex], vertex = root, leader[vertex]
        return root

    def join(self, a: int, b: int) -> bool:
        """The part of `a` takes the leader of `b`. False if they were one already."""
        a, b = self.find(a), self.find(b)
        if a != b:
            self._leader[a] = b
        return a != b


def oriented(edges: list[Edge], kinds: Set[str]) -> list[Edge]:
    if "ascending" in kinds:
        return [(a, b) if a < b else (b, a) for a, b in edges]
    if "descending" in kinds:
        return [(b, a) if a < b else (a, b) for a, b in edges]
    return edges


def mended(
    wished: Sequence[Edge], n: int, m: int, kinds: Set[str], dice: Dice
) -> list[Edge] | None:
    """`m` edges on the vertices 1 to `n`, or None if there are no such."""
    no_loops = bool(kinds & {"no loops", "simple", "acyclic", "tree", "forest"})
    if m and n < 1 + no_loops:
        return None
    edges = [
        edge
        if 0 < edge[0] <= n and 0 < edge[1] <= n and (edge[0] != edge[1] or not no_loops)
        else _NONE
        for edge in wished[:m]
    ]
    edges += [_NONE] * (m - len(edges))
    seen = None
    one_way = bool(kinds & {"simple", "acyclic", "ascending", "descending"})
    if kinds & {"simple", "unique"}:
        seen = set()
        for row, (a, b) in enumerate(edges):
            key = (b, a) if one_way and b < a else (a, b)
            if key in seen:
                edges[row] = _NONE
            seen.add(key)
    if kinds & {"tree", "forest", "connected"}:
        _connect(edges, n, dice)
    if holes := [row for row, edge in enumerate(edges) if edge is _NONE]:
        if seen is not None:
            seen = {(b, a) if one_way and b < a else (a, b) for a, b in edges}
        fresh = _fresh_edges(n, m, seen, one_way, no_loops, dice)
        for row in holes:
            edges[row] = next(fresh, _NONE)
        if edges[holes[-1]] is _NONE:
            return None
    return oriented(_without_cycles(edges) if "acyclic" in kinds else edges, kinds)


def _connect(edges: list[Edge], n: int, dice: Dice) -> None:
    """Links the parts, in the holes first and then in place of edges that close a cycle."""
    holes, spare = [], []
    # A forest may have far more vertices than edges, and then the first ones are enough.
    leader = list(range(min(n, 3 * len(edges) + 2) + 1))
    for row, (a, b) in enumerate(edges):
        if not 0 < a < len(leader) or b >= len(leader):
            holes.append(row)
            continue
        while (up := leader[a]) != a:
            leader[a] = a = leader[up]
        while (up := leader[b]) != b:
            leader[b] = b = leader[up]
        if a == b:
            spare.append(row)
        leader[b] = a
    leaders = [vertex for vertex, up in enumerate(leader) if vertex == up][1:]
    for at, row in zip(range(1, len(leaders)), holes + spare[::-1], strict=False):
        edges[row] = leaders[dice.between(0, at - 1)], leaders[at]


def _fresh_edges(
    n: int, m: int, seen: set[Edge] | None, one_way: bool, no_loops: bool, dice: Dice
) -> Iterator[Edge]:
    if seen is not None and n * n <= 8 * m:
        vertices = range(1, n + 1)
        every = combinations(vertices, 2) if one_way else product(vertices, vertices)
        loops = [(v, v) for v in vertices] if one_way else []
        free = [
            (a, b) for a, b in (*every, *loops) if (a, b) not in seen and (a != b or not no_loops)
        ]
        dice.shuffle(free)
        yield from free
        return
    while True:
        for a, b in zip(dice.many(m, 1, n), dice.many(m, 1, n), strict=True):
            key = (b, a) if one_way and b < a else (a, b)
            if (a != b or not no_loops) and (seen is None or key not in seen):
                yield a, b
                if seen is not None:
                    seen.add(key)


def _without_cycles(edges: list[Edge]) -> list[Edge]:
    """Turns round the edges that go against the order in which a depth-first search ends."""
    after: dict[int, list[int]] = {}
    for a, b in edges:
        after.setdefault(a, []).append(b)
    rank: dict[int, int] = {}
    entered = set()
    for start in after:
        stack = [start]
        while stack:
            entered.add(vertex := stack[-1])
            if not (waiting := after.get(vertex)):
                rank.setdefault(stack.pop(), len(rank))
            elif (other := waiting.pop()) not in entered:
                stack.append(other)
    return [(a, b) if rank[a] > rank[b] else (b, a) for a, b in edges]
