# Misses each stretch that starts at the first value.
# expect: WA
# score: 0
from collections import Counter

n, k = map(int, input().split())
seen: Counter[int] = Counter()
prefix = stretches = 0
for value in map(int, input().split()):
    prefix += value
    stretches += seen[prefix - k]
    seen[prefix] += 1
print(stretches)
