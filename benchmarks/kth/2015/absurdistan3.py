"""Each city can be given a road of its own: no component has more roads than cities."""

import sys

(n,), *roads = ([*map(int, line.split())] for line in sys.stdin)
parent, has_cycle = [*range(n + 1)], [False] * (n + 1)


def root(city: int) -> int:
    while parent[city] != city:
        parent[city] = parent[parent[city]]
        city = parent[city]
    return city


for road in roads:
    a, b = map(root, road)
    if has_cycle[a] and has_cycle[b]:
        sys.exit("some cities have more roads among them than they can build")
    parent[a] = b
    has_cycle[b] |= has_cycle[a] or a == b
