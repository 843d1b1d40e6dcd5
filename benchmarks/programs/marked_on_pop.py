"""Baekjoon 16928, with a cell queued once for each route to it. That is far too slow."""

from collections import deque

ladders, snakes = map(int, input().split())
jump = list(range(101))
for _ in range(ladders + snakes):
    start, end = map(int, input().split())
    jump[start] = end

seen = [False] * 101
waiting = deque([(1, 0)])
while waiting[0][0] != 100:
    cell, rolls = waiting.popleft()
    seen[cell] = True
    for step in range(cell + 1, min(cell + 6, 100) + 1):
        if not seen[jump[step]]:
            waiting.append((jump[step], rolls + 1))
print(waiting[0][1])
