n m
a[n]
repeat m:
  one of:
    1 l r x
    2 p q

1 <= n, m <= 100000
1 <= a, x <= 10^9
1 <= l <= r <= n
1 <= p <= q <= n
count(p) >= 1
