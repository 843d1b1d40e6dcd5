n
repeat n - 1: u v

1 <= n <= 2*10^5
1 <= u, v <= n
tree(n, u, v)
v != 1
distinct(v)
