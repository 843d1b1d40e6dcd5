n m
l[m]

1 <= n, m <= 100
1 <= l <= n
