n k
repeat n - 1: u v

2 <= n <= 2*10^5
1 <= k <= 10^11
1 <= u, v <= n
tree(n, u, v)
