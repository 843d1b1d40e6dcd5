# Counts the pairs of equal values.
input()
seen: dict[object, int] = {}
pairs = 0
for value in map(int, input().split()):
    before = seen.get(value, 0)
    pairs += before
    seen[value] = before + 1
print(pairs)
