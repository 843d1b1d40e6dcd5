n q
a[n]
repeat q:
  one of:
    1 l r
    2 l r s t u

1 <= n, q <= 10^5
0 <= a <= 2
1 <= l <= r <= n
0 <= s, t, u <= 2
