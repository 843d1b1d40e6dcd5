n m
a[n][m]

2 <= n, m <= 1000
1 <= a <= n * m
