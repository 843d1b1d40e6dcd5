# expect: WA
"""Stops trying larger rolls once a smaller one has found a ladder."""

import sys

values = list(map(int, sys.stdin.read().split()))
leads_to = dict(zip(values[2::2], values[3::2], strict=True))

turns = {1: 0}
order = [1]
for cell in order:
    for landing in range(cell + 1, min(cell + 7, 101)):
        rest = leads_to.get(landing, landing)
        if rest not in turns:
            turns[rest] = turns[cell] + 1
            order.append(rest)
        if rest > landing:
            break
print(turns.get(100, -1))
