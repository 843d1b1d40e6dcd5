"""The steps are a safe dry plan, in which every point has a peg at some time."""

import sys

(n,), *rows = ([*map(int, line.split())] for line in sys.stdin)
pegs: set[int] = set()
for (point,) in rows[n + 1 :]:
    if point not in pegs and not pegs.issuperset(rows[point - 1][1:]):
        sys.exit(f"point {point} lacks support")
    pegs ^= {point}
sys.exit(0 if len({point for (point,) in rows[n + 1 :]}) == n else "a point never has a peg")
