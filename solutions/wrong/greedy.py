# expect: WA
"""Always takes the roll that ends furthest on. Before six heads it goes in circles."""

import sys

tokens = [int(token) for token in sys.stdin.read().split()[2:]]
ends = dict(zip(tokens[::2], tokens[1::2], strict=True))

cell, rolls = 1, 0
while cell < 100 and rolls < 999:
    cell = max(ends.get(landing, landing) for landing in range(cell + 1, cell + 7))
    rolls += 1
print(rolls)
