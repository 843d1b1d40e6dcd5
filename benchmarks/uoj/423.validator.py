"""The tower is stable: each block is under the centre of mass of those above it."""

import sys

_, *ends = map(int, sys.stdin.read().split())
mass = twice_moment = 0
for left, right in zip(ends[::2], ends[1::2], strict=True):
    if not 2 * left * mass <= twice_moment <= 2 * right * mass:
        sys.exit("the tower falls")
    mass += right - left
    twice_moment += (right - left) * (right + left)
