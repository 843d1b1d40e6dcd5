n m
repeat m: u v w

2 <= n <= 20
1 <= m <= n * (n - 1)
1 <= u, v <= n
u != v
distinct((u, v))
-10^6 <= w <= 10^6
