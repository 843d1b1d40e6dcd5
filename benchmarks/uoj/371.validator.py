"""No three points lie on a line, and no two edges cross."""

import sys
from itertools import combinations
from math import gcd

Point = tuple[int, int]


def turn(a: Point, b: Point, c: Point) -> int:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


n, _, _, *numbers = map(int, sys.stdin.read().split())
pairs = list(zip(numbers[::2], numbers[1::2], strict=True))
edges = [(pairs[u - 1], pairs[v - 1]) for u, v in pairs[n:]]
for (a, b), (c, d) in combinations(edges, 2):
    if turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0:
        sys.exit("two edges cross")

points = sorted(pairs[:n])
for index, (x, y) in enumerate(points):
    directions = set()
    for later_x, later_y in points[index + 1 :]:
        factor = gcd(later_x - x, later_y - y)
        direction = ((later_x - x) // factor, (later_y - y) // factor)
        if direction in directions:
            sys.exit("three points lie on a line")
        directions.add(direction)
