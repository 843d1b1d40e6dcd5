n m
repeat m: k f

1 <= n, k, f <= 100
0 <= m <= 100
distinct(k)
# Left out: some divisor d gives f = ceil(k / d) on every row.
