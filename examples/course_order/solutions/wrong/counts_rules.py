# expect: WA
"""Sorts by how many rules end at each course, which says nothing of chains or cycles."""

from collections import Counter

count, rule_count = map(int, input().split())
needs = Counter(int(input().split()[1]) for _ in range(rule_count))
print(*sorted(range(1, count + 1), key=needs.__getitem__))
