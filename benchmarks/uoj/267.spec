m
a[m]
n
c[n]

1 <= m <= 10^4
1 <= a <= 10^9
1 <= n <= 10^6
-10^15 <= c <= 10^15  # each is a sum of up to n values of b
