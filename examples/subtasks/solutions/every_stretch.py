# Quadratic, so it is fast enough for the group `small` alone.
# expect: TLE
# score: 20
n, k = map(int, input().split())
values = list(map(int, input().split()))
stretches = 0
for start in range(n):
    total = 0
    for end in range(start, n):
        total += values[end]
        if total == k:
            stretches += 1
print(stretches)
