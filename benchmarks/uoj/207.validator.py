"""The graph stays a tree, and each event names an edge or a pair that is there."""

import sys

rows = [[int(word) for word in line.split()] for line in sys.stdin if line.strip()]
n = rows[1][0]
neighbours: list[set[int]] = [set() for _ in range(n + 1)]


def link(u: int, v: int) -> None:
    neighbours[u].add(v)
    neighbours[v].add(u)


def component(start: int) -> set[int]:
    queue = [start]
    seen = {start}
    for v in queue:
        queue += neighbours[v] - seen
        seen |= neighbours[v]
    return seen


for u, v in rows[2 : n + 1]:
    link(u, v)
added = 0
pairs: set[int] = set()
for kind, *values in rows[n + 1 :]:
    if kind in (1, 4) and values[1] not in neighbours[values[0]]:
        sys.exit("no such edge")
    if kind == 1:
        x, y, u, v = values
        neighbours[x].remove(y)
        neighbours[y].remove(x)
        if v in component(u):
            sys.exit("the new edge makes a cycle")
        link(u, v)
    elif kind == 2:
        added += 1
        pairs.add(added)
    elif kind == 3:
        if values[0] not in pairs:
            sys.exit("no such pair")
        pairs.remove(values[0])
    elif not pairs:
        sys.exit("a question while there is no pair")
