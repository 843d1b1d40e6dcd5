n m
a[n][m]

1 <= n, m <= 1000
0 <= a <= 1
count(a, 1) >= 1
