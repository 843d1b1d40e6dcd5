"""A stretch sums to k if the prefix sums at its two ends differ by k."""

from collections import Counter

n, k = map(int, input().split())
seen = Counter([0])
prefix = stretches = 0
for value in map(int, input().split()):
    prefix += value
    stretches += seen[prefix - k]
    seen[prefix] += 1
print(stretches)
