"""The graph has no negative cycle."""

import sys

n, m = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(m)]
distance = [0] * (n + 1)
for _ in range(n):
    for u, v, w in edges:
        distance[v] = min(distance[v], distance[u] + w)
if any(distance[u] + w < distance[v] for u, v, w in edges):
    sys.exit("the graph has a negative cycle")
