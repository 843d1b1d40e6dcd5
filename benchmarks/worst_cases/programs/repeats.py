# Counts the values that have come before.
input()
seen = set()
repeats = 0
for value in map(int, input().split()):
    repeats += value in seen
    seen.add(value)
print(repeats)
