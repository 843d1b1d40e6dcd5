"""No point is the origin, and no two lie on one line through it."""

import sys
from math import gcd

n, _, *numbers = map(int, sys.stdin.read().split())
directions = set()
for x, y in zip(numbers[: 2 * n : 2], numbers[1 : 2 * n : 2], strict=True):
    factor = gcd(x, y)
    if factor == 0:
        sys.exit("a point is the origin")
    directions.add(max((x // factor, y // factor), (-x // factor, -y // factor)))
if len(directions) < n:
    sys.exit("two points lie on a line through the origin")
