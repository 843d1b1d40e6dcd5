# A connected graph with weights. Parallel edges are allowed, and loops are not.
n m
repeat m: u v w

2 <= n <= 100000
n - 1 <= m <= 2*10^5
1 <= u, v <= n
u != v
1 <= w <= 1e9
connected(n, u, v)
