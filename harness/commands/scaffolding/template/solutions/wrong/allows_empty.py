# expect: WA
"""Takes the empty run, whose sum is 0, when all the integers are negative."""

input()
best = ending_here = 0
for value in map(int, input().split()):
    ending_here = max(ending_here + value, 0)
    best = max(best, ending_here)
print(best)
