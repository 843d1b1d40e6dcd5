"""Shapes of graphs and of range queries.

Each takes `n` and `m`, and returns about `m` edges or ranges on 1 to `n`. The caller cuts off any
excess, and makes up any shortfall.
"""

import math
from collections.abc import Callable
from itertools import combinations, islice, product

from harness.inputs.dice import Dice
from harness.inputs.shapes.catalogue import Catalogue, Trait

Edges = list[tuple[int, int]]
MakeEdges = Callable[[Dice, int, int], Edges]
MakeWeighted = Callable[[Dice, int, int, int], list[tuple[int, int, int]]]
GRAPHS = Catalogue[MakeEdges]("graph")
RANGES = Catalogue[MakeEdges]("ranges")
WEIGHTED_GRAPHS = Catalogue[MakeWeighted]("graph")


@GRAPHS.add("a tree with random parents", rank=0, weight=5, traits=Trait.TREE)
def random_tree(dice: Dice, n: int, m: int) -> Edges:
    random = dice.random
    return [(1 + math.floor(random() * (v - 1)), v) for v in range(2, n + 1)]


@GRAPHS.add("a path", rank=1, weight=2, traits=Trait.TREE)
def path(dice: Dice, n: int, m: int) -> Edges:
    return [(v - 1, v) for v in range(2, n + 1)]


@GRAPHS.add("a star", rank=1, traits=Trait.TREE)
def star(dice: Dice, n: int, m: int) -> Edges:
    return [(1, v) for v in range(2, n + 1)]


@GRAPHS.add("a tree with near parents", rank=3, weight=2, traits=Trait.TREE)
def deep_tree(dice: Dice, n: int, m: int) -> Edges:
    return [(max(1, v - back), v) for v, back in enumerate(dice.many(n - 1, 1, 3), 2)]


@GRAPHS.add("a path with a leaf on each vertex", rank=3, traits=Trait.TREE)
def caterpillar(dice: Dice, n: int, m: int) -> Edges:
    # The odd vertices form the path, and each even one hangs from the vertex before it.
    return [(v - 1 - v % 2, v) for v in range(2, n + 1)]


@GRAPHS.add("a path that ends in a star", rank=2, traits=Trait.TREE)
def broom(dice: Dice, n: int, m: int) -> Edges:
    return [(min(v - 1, (n + 1) // 2), v) for v in range(2, n + 1)]


@GRAPHS.add("a complete binary tree", rank=2, traits=Trait.TREE)
def binary_tree(dice: Dice, n: int, m: int) -> Edges:
    return [(v // 2, v) for v in range(2, n + 1)]


@GRAPHS.add("a complete tree with many children to a vertex", rank=5, traits=Trait.TREE)
def wide_tree(dice: Dice, n: int, m: int) -> Edges:
    children = dice.log_scale(3, 3 + math.isqrt(n))
    return [(1 + (v - 2) // children, v) for v in range(2, n + 1)]


@GRAPHS.add("√n paths from one vertex", rank=4, traits=Trait.TREE)
def spider(dice: Dice, n: int, m: int) -> Edges:
    arms = math.isqrt(n) + 1
    return [(max(1, v - arms), v) for v in range(2, n + 1)]


@GRAPHS.add("random edges", rank=0, weight=8)
def random_edges(dice: Dice, n: int, m: int) -> Edges:
    return list(zip(dice.many(m, 1, n), dice.many(m, 1, n), strict=True))


@GRAPHS.add("a path with short cuts", rank=3, weight=2)
def thick_path(dice: Dice, n: int, m: int) -> Edges:
    edges = ((v, v + distance) for distance in range(1, n) for v in range(1, n - distance + 1))
    return list(islice(edges, m))


@GRAPHS.add("one cycle", rank=2, weight=2)
def cycle(dice: Dice, n: int, m: int) -> Edges:
    length = min(n, m)
    return [(v, v % length + 1) for v in range(1, length + 1)]


@GRAPHS.add("one edge out of each vertex", rank=4, weight=2)
def functional(dice: Dice, n: int, m: int) -> Edges:
    return list(enumerate(dice.many(n, 1, n), 1))


@GRAPHS.add("a chain of diamonds, with exponentially many paths", rank=2)
def diamonds(dice: Dice, n: int, m: int) -> Edges:
    sides = ((0, 1), (0, 2), (1, 3), (2, 3))
    return [(v + a, v + b) for v in range(1, n - 2, 3) for a, b in sides]


@GRAPHS.add("a square grid", rank=3)
def grid(dice: Dice, n: int, m: int) -> Edges:
    side = max(2, math.isqrt(min(n, m // 2)))
    # A step of 1 goes right, except from the last column, and a step of `side` goes down.
    steps = ((v, v + step) for v in range(1, n) for step in (1, side) if step > 1 or v % side)
    return [(a, b) for a, b in steps if b <= n]


@GRAPHS.add("complete", rank=2, traits=Trait.DENSE)
def complete(dice: Dice, n: int, m: int) -> Edges:
    return list(islice(((a, b) for b in range(2, n + 1) for a in range(1, b)), m))


@GRAPHS.add("complete and bipartite", rank=4, traits=Trait.DENSE)
def bipartite(dice: Dice, n: int, m: int) -> Edges:
    left = max(1, min(n // 2, math.isqrt(m)))
    return [(a, b) for b, a in islice(product(range(left + 1, n + 1), range(1, left + 1)), m)]


@GRAPHS.add("disjoint cliques", rank=4, weight=3)
def cliques(dice: Dice, n: int, m: int) -> Edges:
    edges: Edges = []
    first, largest = 1, dice.log_scale(2, n)
    while first < n and len(edges) < m:
        edges_left = m - len(edges)
        # The largest clique that the remaining vertices and edges allow.
        largest_size = min(n - first + 1, (1 + math.isqrt(1 + 8 * edges_left)) // 2)
        # About the least size of clique at which the remaining vertices use up the edges.
        least_size = 2 * edges_left // (n - first) + 1
        size = min(largest_size, max(dice.between(2, largest), least_size))
        edges += combinations(range(first, first + size), 2)
        first += size
    return edges


@GRAPHS.add("many small parts", rank=3, weight=2, traits=Trait.APART)
def small_parts(dice: Dice, n: int, m: int) -> Edges:
    size = dice.between(2, 4)
    return [(v, v + 1) for v in range(1, n) if v % size]


@GRAPHS.add("the same few edges again and again", rank=4, weight=2, traits=Trait.TIES)
def parallel(dice: Dice, n: int, m: int) -> Edges:
    return dice.choices([(1, n), (1, 1), *random_edges(dice, n, 3)], m)


def _chain_then_queries(chain: Callable[[int], tuple[int, int]], n: int, m: int) -> Edges:
    """Returns unions that make an unbalanced union-find deep, and then queries on its two ends."""
    # With as many edges as a tree, or one more, all the edges go to the chain.
    if m < n + 2 and n // 2 < m - m // 8 and n - m in (0, 1):
        last = n
    else:
        last = min(n, m // 2 + 1)
    joins = [chain(v) for v in range(1, last)]
    return joins + [(1, last)] * (m - len(joins))


@GRAPHS.add("1 2, 2 3, 3 4 and so on, in that order", rank=2, traits=Trait.IN_ORDER)
def chain_up(dice: Dice, n: int, m: int) -> Edges:
    return _chain_then_queries(lambda v: (v, v + 1), n, m)


@GRAPHS.add("2 1, 3 2, 4 3 and so on, in that order", rank=2, traits=Trait.IN_ORDER | Trait.TURNED)
def chain_down(dice: Dice, n: int, m: int) -> Edges:
    return _chain_then_queries(lambda v: (v + 1, v), n, m)


@GRAPHS.add("1 2, 1 3, 1 4 and so on, in that order", rank=3, traits=Trait.IN_ORDER)
def fan_out(dice: Dice, n: int, m: int) -> Edges:
    return _chain_then_queries(lambda v: (1, v + 1), n, m)


@GRAPHS.add("2 1, 3 1, 4 1 and so on, in that order", rank=3, traits=Trait.IN_ORDER | Trait.TURNED)
def fan_in(dice: Dice, n: int, m: int) -> Edges:
    return _chain_then_queries(lambda v: (v + 1, 1), n, m)


@WEIGHTED_GRAPHS.add("a narrow grid with varied weights, against SPFA", rank=1)
def against_spfa_grid(dice: Dice, n: int, m: int, heaviest: int) -> list[tuple[int, int, int]]:
    rows, vertex_count = 8, min(n, m // 2)
    weights = iter(dice.many(vertex_count, 1, heaviest))
    edges = []
    # Shuffling numbers shuffles the edges: 2v + 1 stands for v's edge along the grid, which has a
    # random weight, and 2v for its edge across the grid, of weight 1.
    for edge_number in dice.permuted(range(2, 2 * vertex_count)):
        v = edge_number // 2
        if edge_number % 2 and v + rows <= vertex_count:
            edges.append((v, v + rows, next(weights)))
        elif not edge_number % 2 and v % rows:
            edges.append((v, v + 1, 1))
    return edges


@WEIGHTED_GRAPHS.add("a light path beside heavy short cuts, against SPFA", rank=2)
def against_spfa_path(dice: Dice, n: int, m: int, heaviest: int) -> list[tuple[int, int, int]]:
    """Returns a path of weight-1 edges, and a heavier edge from vertex 1 to each later vertex.

    Far vertices must enter the queue first. Half of the heavy edges are listed in each order, to
    suit an adjacency list that is read in either direction.
    """
    vertex_count = min(n, m // 2, heaviest // 2)
    ends = (*range(vertex_count, max(2, vertex_count // 2), -1), *range(3, vertex_count // 2 + 1))
    return [(v, v + 1, 1) for v in range(1, vertex_count)] + [(1, v, 2 * v) for v in ends]


@WEIGHTED_GRAPHS.add("ever better routes into a hub, against a careless Dijkstra", rank=1)
def against_dijkstra(dice: Dice, n: int, m: int, heaviest: int) -> list[tuple[int, int, int]]:
    """Returns routes to a hub that are found from the longest to the shortest.

    Each one queues the hub again. A Dijkstra that does not skip stale entries then scans the hub's
    many edges once for each route.
    """
    routes = max(0, min((n - 2) // 2, m // 3, heaviest // 2))
    hub = routes + 2
    edges = [(1, v, v - 1) for v in range(2, hub)]
    edges += [(v, hub, 2 * (hub - v)) for v in range(2, hub)]
    return edges + [(hub, v, heaviest) for v in range(n, hub, -1)]


@RANGES.add("uniformly random", rank=0, weight=10)
def random_ranges(dice: Dice, n: int, m: int) -> Edges:
    return random_edges(dice, n, m)


@RANGES.add("all from 1 to n", rank=0)
def whole(dice: Dice, n: int, m: int) -> Edges:
    return [(1, n)] * m


@RANGES.add("the two ends of a chain as long as the list", rank=0, weight=0)
def chain_ends(dice: Dice, n: int, m: int) -> Edges:
    return whole(dice, min(n, m // 2 + 1), m)


@RANGES.add("all different, and almost from 1 to n", rank=1)
def widest(dice: Dice, n: int, m: int) -> Edges:
    margin = n // 20 + 1
    return list(zip(dice.many(m, 1, margin), dice.many(m, n - margin + 1, n), strict=True))


@RANGES.add("single points", rank=3)
def points(dice: Dice, n: int, m: int) -> Edges:
    return [(at, at) for at in dice.many(m, 1, n)]


@RANGES.add("short", rank=4, weight=2)
def short(dice: Dice, n: int, m: int) -> Edges:
    return [(at, min(n, at + dice.between(0, 3))) for at in dice.many(m, 1, n)]


@RANGES.add("each inside the last", rank=3)
def nested(dice: Dice, n: int, m: int) -> Edges:
    insets = (row * n // (2 * m) for row in range(m))
    return [(1 + inset, n - inset) for inset in insets]


@RANGES.add("side by side", rank=4)
def disjoint(dice: Dice, n: int, m: int) -> Edges:
    return [(1 + at * n // m, max(1 + at * n // m, (at + 1) * n // m)) for at in range(m)]


@RANGES.add("from 1, or to n, in turn", rank=3)
def prefixes_and_suffixes(dice: Dice, n: int, m: int) -> Edges:
    return [(1, at) if row % 2 else (at, n) for row, at in enumerate(dice.many(m, 1, n))]


@RANGES.add("either half, the whole, or the starts of the two halves", rank=0, weight=0)
def halves(dice: Dice, n: int, m: int) -> Edges:
    half = (n + 1) // 2
    return dice.choices([(1, half), (n - half + 1, n), (1, n), (1, n - half + 1)], m)
