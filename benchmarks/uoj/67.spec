n m
repeat m: u v

2 <= n <= 10^5
1 <= m <= 10^5
n - 2 <= m <= 2 * n - 3  # a tree is left when one vertex goes
simple(n, u, v)
