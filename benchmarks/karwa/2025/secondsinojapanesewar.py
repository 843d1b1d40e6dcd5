"""Some candidate lies on a cycle through other towns, and no road is given twice."""

import sys

(n, _, _), candidates, *edges = ([*map(int, line.split())] for line in sys.stdin)
near: list[set[int]] = [set() for _ in range(n)]
for u, v in edges:
    if v in near[u]:
        sys.exit("a road is given twice")
    near[u].add(v)
    near[v].add(u)
for town in candidates:
    # On a cycle, one neighbour reaches another without passing through the town.
    reached = {town}
    for first in near[town] - {town}:
        if first in reached:
            sys.exit(0)
        reached.add(first)
        stack = [first]
        while stack:
            fresh = near[stack.pop()] - reached
            reached |= fresh
            stack += fresh
sys.exit("no candidate lies on a cycle")
