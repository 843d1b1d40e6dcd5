"""Baekjoon 16928, with a jump's end queued untested. On some boards the queue explodes."""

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
    for step in range(cell + 1, min(cell + 6, 100) + 1):
        if not seen[step]:
            seen[jump[step]] = True
            waiting.append((jump[step], rolls + 1))
print(waiting[0][1])
