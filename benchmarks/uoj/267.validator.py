"""The one array b that gives c stays within 10^9."""

import sys

m, *numbers = map(int, sys.stdin.read().split())
values = numbers[m + 1 :]
n = len(values)

# c holds prefix sums of b along each digit of the index. The last digit has no bound.
step = 1
for base in [*numbers[:m], n]:
    if base == 1 or step >= n:
        continue
    for index in range(n - 1, step - 1, -1):
        if index // step % base:
            values[index] -= values[index - step]
    step *= base
if max(map(abs, values)) > 10**9:
    sys.exit("b is too large")
