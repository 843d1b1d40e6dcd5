"""No two cuts are at the same place."""

import sys
from itertools import accumulate

_, *turns = map(int, sys.stdin.read().split())
cuts = {angle % 360 for angle in accumulate(turns, initial=0)}
if len(cuts) <= len(turns):
    sys.exit("two cuts are at the same place")
