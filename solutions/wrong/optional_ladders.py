# expect: WA
"""Relaxation that records a ladder's foot as well as its top, so it may roll on from the foot."""

import sys
from collections import deque

pairs = [(int(first), int(second)) for first, second in map(str.split, sys.stdin)]
first_snake = 1 + pairs[0][0]
ladders, snakes = dict(pairs[1:first_snake]), dict(pairs[first_snake:])

best = [0, 0] + [sys.maxsize] * 99
pending = deque([1])
while pending:
    here = pending.popleft()
    for landing in range(here + 1, min(here + 6, 100) + 1):
        for there in (snakes.get(landing, landing), ladders.get(landing)):
            if there and best[here] + 1 < best[there]:
                best[there] = best[here] + 1
                pending.append(there)
print(best[100])
