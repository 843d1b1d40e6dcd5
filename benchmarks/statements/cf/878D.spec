n k q
a[k][n]
repeat q:
  one of:
    1 x y
    2 u v
    3 c p

1 <= n, q <= 10^5
1 <= k <= 12
1 <= a <= 10^9
1 <= x, y, u, v, c <= k + q - 1
1 <= p <= n
# Left out: each creature exists when it is named. Only the range that follows from this is kept.
