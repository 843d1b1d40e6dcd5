N
repeat N - 1: u v

2 <= N <= 1000
1 <= u, v <= N
tree(N, u, v)
