m
d[m]

1 <= m <= 100
1 <= d <= 100
odd(sum(d))
