"""At most n swaps of neighbours leave the permutation going up and down by turns."""

import sys
from pathlib import Path

n, *p = map(int, Path(sys.argv[1]).read_text().split())
try:
    count, *swaps = map(int, Path(sys.argv[2]).read_text().split())
except ValueError:
    sys.exit("expected a count and that many integers")
if count != len(swaps) or count > n:
    sys.exit("the count of swaps is wrong, or above n")
for x in swaps:
    if not 1 <= x < 2 * n:
        sys.exit(f"there is no swap at {x}")
    p[x - 1], p[x] = p[x], p[x - 1]
for i in range(1, 2 * n):
    if (p[i - 1] < p[i]) != (i % 2 == 1):
        sys.exit(f"places {i} and {i + 1} are in the wrong order")
