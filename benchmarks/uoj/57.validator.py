"""Segments meet only at their ends, and no other point lies on one."""

import sys

Point = tuple[float, float]


def turn(a: Point, b: Point, c: Point) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def inside(a: Point, b: Point, c: Point) -> bool:
    return a < c < b and turn(a, b, c) == 0


def cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    return turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0


rows = [line.split() for line in sys.stdin if line.strip()]
n, m = map(int, rows[0])
points = [(float(x), float(y)) for x, y in rows[1 : n + 1]]
segments = []
for u, v, _ in rows[n + 1 : n + m + 1]:
    a, b = sorted([points[int(u) - 1], points[int(v) - 1]])
    segments.append((a, b))
# A query's point is swept as a segment of no length.
for row in rows[n + m + 2 :]:
    ax, ay, bx, by = map(float, row)
    segments += [((ax, ay), (ax, ay)), ((bx, by), (bx, by))]

active: list[tuple[Point, Point]] = []
for c, d in sorted(segments):
    active = [(a, b) for a, b in active if b > c]
    for a, b in active:
        if cross(a, b, c, d) or inside(a, b, c) or inside(a, b, d) or inside(c, d, b):
            sys.exit("two segments meet, or a point lies on one")
    active.append((c, d))
