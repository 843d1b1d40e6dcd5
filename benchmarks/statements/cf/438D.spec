n m
a[n]
repeat m:
  one of:
    1 l r
    2 u v x
    3 k y

1 <= n, m <= 10^5
1 <= a, x, y <= 10^9
1 <= l <= r <= n
1 <= u <= v <= n
1 <= k <= n
