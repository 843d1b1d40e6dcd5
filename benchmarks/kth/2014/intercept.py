"""t can be reached from s."""

import sys

(n, _), *edges, (s, t) = ([*map(int, line.split())] for line in sys.stdin)
after: list[list[int]] = [[] for _ in range(n)]
for u, v, _ in edges:
    after[u].append(v)
reached, stack = {s}, [s]
while stack:
    fresh = set(after[stack.pop()]) - reached
    reached |= fresh
    stack += fresh
sys.exit(0 if t in reached else "t cannot be reached from s")
