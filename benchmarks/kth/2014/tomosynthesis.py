"""No two circles touch or overlap."""

import sys
from fractions import Fraction
from itertools import combinations

circles = [[int(Fraction(word) * 10**8) for word in line.split()] for line in sys.stdin][1:]
for (x, y, r), (other_x, other_y, other_r) in combinations(circles, 2):
    if (x - other_x) ** 2 + (y - other_y) ** 2 <= (r + other_r) ** 2:
        sys.exit("two circles meet")
