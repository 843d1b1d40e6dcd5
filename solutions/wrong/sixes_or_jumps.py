# expect: WA
"""Rolls less than six only to land on a jump or on 100, and so cannot step short of a head."""

import sys

_, *rows = (line.split() for line in sys.stdin)
targets = {int(start): int(end) for start, end in rows} | {100: 100}

positions = {1}
for rolls in range(1, 100):
    positions = {
        targets.get(cell + roll, cell + roll)
        for cell in positions
        for roll in range(1, 7)
        if roll == 6 or cell + roll in targets
    }
    if 100 in positions:
        print(rolls)
        break
