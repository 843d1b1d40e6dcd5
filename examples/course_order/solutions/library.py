"""A contender: it is not named in problem.yaml, and is tested all the same."""

from graphlib import CycleError, TopologicalSorter

count, rule_count = map(int, input().split())
earlier: dict[int, list[int]] = {course: [] for course in range(1, count + 1)}
sorter = TopologicalSorter(earlier)
for _ in range(rule_count):
    first, second = map(int, input().split())
    sorter.add(second, first)
try:
    print(*list(sorter.static_order()))
except CycleError:
    print(-1)
