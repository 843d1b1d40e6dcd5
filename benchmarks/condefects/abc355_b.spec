n m
a[n]
b[m]

1 <= n, m <= 100
1 <= a, b <= 200
distinct(a, b)
