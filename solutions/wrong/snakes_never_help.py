# expect: WA
"""Assumes that a snake never helps, and so never lands on a head."""

import sys

sys.stdin.readline()
ends = {int(start): int(end) for start, end in map(str.split, sys.stdin)}

to_go = dict.fromkeys(range(100, 106), 0)
for cell in range(99, 0, -1):
    if cell not in ends:
        to_go[cell] = 1 + min(to_go[cell + roll] for roll in range(1, 7))
    else:
        to_go[cell] = to_go[ends[cell]] if ends[cell] > cell else 999
print(to_go[1])
