n
repeat n - 1: u v

1 <= n <= 100000
1 <= u, v <= n
tree(n, u, v)
# Left out: no degree is above 4.
