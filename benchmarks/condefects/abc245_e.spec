n m
a[n]
b[n]
c[m]
d[m]

1 <= n <= m <= 2*10^5
1 <= a, b, c, d <= 10^9
