"""A right solution, written the way most are."""

import sys
from collections import deque

read = sys.stdin.readline
n, m = map(int, read().split())
jump = list(range(101))
for _ in range(n + m):
    start, end = map(int, read().split())
    jump[start] = end

rolls = [0] * 101
cells = deque([1])
while cells:
    cell = cells.popleft()
    for step in range(cell + 1, min(cell + 6, 100) + 1):
        end = jump[step]
        if not rolls[end]:
            rolls[end] = rolls[cell] + 1
            cells.append(end)
print(rolls[100])
