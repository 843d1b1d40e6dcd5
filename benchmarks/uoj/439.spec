n m
repeat m: u v

1 <= n <= 5000
n - 1 <= m <= n
connected(n, u, v)
simple(n, u, v)
