n m
a[n][m]
b[n][m]

1 <= n, m <= 2*10^5
n * m <= 2*10^5
0 <= a, b <= 2*10^5
# Left out: only 0 repeats within a row or a column.
