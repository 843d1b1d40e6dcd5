t
repeat t:
  n m
  a[n - 1]
  b[n - 1]
  repeat m: u v

1 <= t <= 100
3 <= n <= 1000
n <= m <= 2000
m <= n*(n - 1)/2
1 <= a, b <= 10^9
1 <= u, v <= n
simple(n, u, v)
connected(n, u, v)
sum(n) <= 1000
sum(m) <= 2000
# Left out: every degree is at least 2.
