n m
repeat m: u v
repeat n - 1: a b

2 <= n <= 17
1 <= m <= n * (n - 1) / 2
simple(n, u, v)
tree(n, a, b)
