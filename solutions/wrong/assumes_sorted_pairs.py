# expect: WA
"""Finds a cell's jump by binary search, although the pairs may come in any order."""

import sys
from bisect import bisect_left

(ladder_count, _), *pairs = ([int(token) for token in line.split()] for line in sys.stdin)


def follow(cell: int) -> int:
    for table in (pairs[:ladder_count], pairs[ladder_count:]):
        index = bisect_left(table, [cell])
        if index < len(table) and table[index][0] == cell:
            return table[index][1]
    return cell


count, cells = 0, {1}
while count < 99 and 100 not in cells:
    count, cells = count + 1, {follow(cell + roll) for cell in cells for roll in range(1, 7)}
print(count)
