# expect: WA
"""Keeps both the cell rolled onto and the end of its jump, so any jump may be declined."""

import sys

_, _, *cells = map(int, sys.stdin.read().split())
ends = dict(zip(cells[::2], cells[1::2], strict=True))

reached, rolls = {1}, 0
while 100 not in reached:
    landings = {cell + roll for cell in reached for roll in range(1, 7)}
    reached = landings | {ends[cell] for cell in landings if cell in ends}
    rolls += 1
print(rolls)
