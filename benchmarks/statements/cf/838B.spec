n q
repeat n - 1: a b c
repeat n - 1: x 1 d
repeat q:
  one of:
    1 e w
    2 u v

2 <= n, q <= 200000
1 <= a, u, v <= n
2 <= b, x <= n
tree(n, a, b)
distinct(b)
distinct(x)
1 <= c, d, w <= 10^6
1 <= e <= 2 * n - 2
