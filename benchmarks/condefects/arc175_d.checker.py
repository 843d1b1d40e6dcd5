"""The verdict is the reference's, and a permutation's increasing subsequences sum to k."""

import sys
from bisect import bisect_left
from pathlib import Path

case, output, answer = (Path(name).read_text().split() for name in sys.argv[1:4])
n, k, *ends = map(int, case)
if output == ["No"] and answer == ["No"]:
    sys.exit(0)
if (
    output[:1] != ["Yes"]
    or set(output[1:]) != set(map(str, range(1, n + 1)))
    or len(output) > n + 1
):
    sys.exit("expected Yes and a permutation, or No where there is none")

p = [0, *map(int, output[1:])]
neighbours: list[list[int]] = [[] for _ in p]
for u, v in zip(ends[::2], ends[1::2], strict=True):
    neighbours[u].append(v)
    neighbours[v].append(u)

# tails[i] is the least end of an increasing subsequence of length i + 1, on the way from the root.
tails = [n + 1] * n
replaced: dict[int, tuple[int, int]] = {}
total = 0
stack = [1]
while stack:
    vertex = stack[-1]
    if vertex in replaced:
        place, value = replaced[stack.pop()]
        tails[place] = value
        continue
    place = bisect_left(tails, p[vertex])
    replaced[vertex] = place, tails[place]
    tails[place] = p[vertex]
    total += bisect_left(tails, n + 1)
    stack.extend(child for child in neighbours[vertex] if child not in replaced)
if total != k:
    sys.exit(f"the lengths sum to {total}, not {k}")
