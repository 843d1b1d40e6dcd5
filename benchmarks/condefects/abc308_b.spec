n m
c[n]
d[m]
p[m + 1]

1 <= n, m <= 100
c matches [a-z]{1,20}
d matches [a-z]{1,20}
distinct(d)
1 <= p <= 10000
