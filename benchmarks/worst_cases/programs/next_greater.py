# For each value, the place of the next greater one, or n.
n = int(input())
a = list(map(int, input().split()))
greater = [n] * n
for i in reversed(range(n)):
    j = i + 1
    while j < n and a[j] <= a[i]:
        j += 1
    greater[i] = j
print(*greater)
