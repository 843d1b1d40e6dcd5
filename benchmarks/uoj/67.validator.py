"""Removing some vertex leaves a tree."""

import sys

n, m, *ends = map(int, sys.stdin.read().split())
neighbours: list[list[int]] = [[] for _ in range(n + 1)]
for u, v in zip(ends[::2], ends[1::2], strict=True):
    neighbours[u].append(v)
    neighbours[v].append(u)

# Peel the leaves, so that few vertices need a search of their own.
degree = [len(row) for row in neighbours]
peeled = [v for v in range(1, n + 1) if degree[v] == 1]
for v in peeled:
    for u in neighbours[v]:
        degree[u] -= 1
        if degree[u] == 1:
            peeled.append(u)
on_cycles = set(range(1, n + 1)) - set(peeled)


def connected_without(removed: int) -> bool:
    queue = [removed % n + 1]
    seen = {removed, queue[0]}
    for v in queue:
        for u in neighbours[v]:
            if u not in seen:
                seen.add(u)
                queue.append(u)
    return len(seen) == n


candidates = [v for v in on_cycles or peeled if m - len(neighbours[v]) == n - 2]
if not any(connected_without(v) for v in candidates):
    sys.exit("no vertex leaves a tree")
