# expect: WA
"""Puts the token beside the board, on cell 0, as in the parlour game."""

import sys

jump = {int(line.split()[0]): int(line.split()[1]) for line in sys.stdin.readlines()[1:]}

queue, seen = [(0, 0)], {0}
for cell, rolls in queue:
    if cell == 100:
        print(rolls)
    for rest in (jump.get(cell + roll, cell + roll) for roll in range(1, 7)):
        if rest <= 100 and rest not in seen:
            seen.add(rest)
            queue.append((rest, rolls + 1))
