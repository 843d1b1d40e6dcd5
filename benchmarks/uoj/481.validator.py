"""Every city can be reached from the capital."""

import sys
from bisect import bisect_left

rows = [[int(word) for word in line.split()] for line in sys.stdin if line.strip()]
n = rows[0][0]
devices: list[list[list[int]]] = [[] for _ in range(n + 1)]
for city, _, *rectangle in rows[n + 1 :]:
    devices[city].append(rectangle)

unseen = sorted((rows[city][0], rows[city][1], city) for city in range(2, n + 1))
reached = [1]
for city in reached:
    for left, right, down, up in devices[city]:
        start, stop = bisect_left(unseen, (left,)), bisect_left(unseen, (right + 1,))
        strip = unseen[start:stop]
        reached += [other for _, y, other in strip if down <= y <= up]
        unseen[start:stop] = [place for place in strip if not down <= place[1] <= up]
if unseen:
    sys.exit("a city cannot be reached")
