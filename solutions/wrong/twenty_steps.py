# expect: RE
"""Has rows for 20 rolls, since a walk along the empty board takes only 17."""

import sys

moves = list(range(106))
for line in sys.stdin.readlines()[1:]:
    start, end = map(int, line.split())
    moves[start] = end

can_rest = [[False] * 106 for _ in range(21)]
can_rest[0][1] = True
step = 0
while not can_rest[step][100]:
    for cell in range(100):
        if can_rest[step][cell]:
            for rest in moves[cell + 1 : cell + 7]:
                can_rest[step + 1][rest] = True
    step += 1
print(step)
