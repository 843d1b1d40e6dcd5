"""The ends on a line pair up into ranges that do not overlap."""

import sys

sys.stdin.readline()
for line in sys.stdin:
    ends = [int(word) for word in line.split()[1:]]
    last = 0
    for left, right in sorted(zip(ends[::2], ends[1::2], strict=True)):
        if not last < left <= right:
            sys.exit("a range is reversed, or overlaps another")
        last = right
