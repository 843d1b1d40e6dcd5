# A sliding window, which is right only if every value is positive.
# expect: WA
# score: 30
n, k = map(int, input().split())
values = list(map(int, input().split()))
start = total = stretches = 0
for end in range(n):
    total += values[end]
    while total > k and start < end:
        total -= values[start]
        start += 1
    if total == k:
        stretches += 1
print(stretches)
