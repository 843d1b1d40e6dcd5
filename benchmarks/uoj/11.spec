n m
black[m]
repeat n - 1: u v l

2 <= m < n <= 10^5
1 <= black <= n
distinct(black)
tree(n, u, v)
1 <= l <= 1000
