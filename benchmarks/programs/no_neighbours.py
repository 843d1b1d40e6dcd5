"""An exponential brute force for no_neighbours.spec."""

count = int(input())
values = list(map(int, input().split()))
subsets = (mask for mask in range(1 << count) if not mask & mask >> 1)
print(max(sum(values[at] for at in range(count) if mask >> at & 1) for mask in subsets))
