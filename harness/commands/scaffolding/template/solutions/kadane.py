"""Extends the best run that ends at each place, or starts a new one."""

input()
first, *rest = map(int, input().split())
best = ending_here = first
for value in rest:
    ending_here = max(ending_here + value, value)
    best = max(best, ending_here)
print(best)
