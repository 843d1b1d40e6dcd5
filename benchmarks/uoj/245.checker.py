"""Each answer is within 5% of the exact one, which the reference need not print."""

import sys
from operator import sub
from pathlib import Path

given, output, answer = (Path(name).read_text().split() for name in sys.argv[1:4])
n, *heights = map(int, given)
if n <= 1000:
    least: list[float] = []
    lows = highs = heights
    for width in range(1, n):
        lows = list(map(min, lows, heights[width:]))
        highs = list(map(max, highs, heights[width:]))
        least.append(min(map(sub, highs, lows)))
    most = least
else:
    # Too long to solve here, so allow any exact answer that the reference's could stand for.
    least = [float(word) / 1.05 for word in answer]
    most = [float(word) / 0.95 for word in answer]

try:
    found = [float(word) for word in output]
except ValueError:
    sys.exit("not a number")
if len(found) != n - 1:
    sys.exit(f"{len(found)} answers for {n - 1} widths")
for value, low, high in zip(found, least, most, strict=True):
    if not 0.95 * low - 1e-6 <= value <= 1.05 * high + 1e-6:
        sys.exit(f"{value} is off by more than 5%")
