"""The pairs are the inversions of a permutation."""

import sys

(n, _), *pairs = ([*map(int, line.split())] for line in sys.stdin)
ends = [*range(n + 1)]
for a, b in pairs:
    ends[a] += 1
    ends[b] -= 1
# Each pair is a game that one of the two wins. The scores all differ only if there is no cycle.
sys.exit(0 if len(set(ends)) == n + 1 else "no paths cross like this")
