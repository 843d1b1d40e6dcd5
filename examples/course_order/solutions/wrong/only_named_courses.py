# expect: WA
"""Leaves out the courses that no rule mentions."""

import graphlib
import sys

needs: dict[str, set[str]] = {}
for line in sys.stdin.readlines()[1:]:
    needed, course = line.split()
    needs.setdefault(course, set()).add(needed)
try:
    print(" ".join(graphlib.TopologicalSorter(needs).static_order()))
except graphlib.CycleError:
    print(-1)
