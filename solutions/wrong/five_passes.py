# expect: WA
"""Sweeps the board five times. Each needed snake takes one more sweep."""

import sys

lines = [line.split() for line in sys.stdin]
ends = {int(start): int(end) for start, end in lines[1:]}

best = [999] * 106
best[1] = 0
for _ in range(5):
    for cell in range(1, 100):
        for landing in range(cell + 1, cell + 7):
            rest = ends.get(landing, landing)
            best[rest] = min(best[rest], best[cell] + 1)
print(best[100])
