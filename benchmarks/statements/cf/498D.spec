n
a[n]
q
repeat q:
  one of:
    "A" l r
    "C" x y

1 <= n, q <= 10^5
2 <= a, y <= 6
1 <= l < r <= n + 1
1 <= x <= n
