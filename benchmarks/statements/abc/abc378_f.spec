N
repeat N - 1: u v

3 <= N <= 2*10^5
1 <= u, v <= N
tree(N, u, v)
