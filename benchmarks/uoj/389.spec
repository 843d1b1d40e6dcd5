n m
repeat n: x y
repeat m: u v

2 <= n <= 20000
1 <= m <= 20000
-10^9 <= x, y <= 10^9
distinct((x, y))
1 <= u, v <= n
u != v
