n m q
repeat m: a b c
repeat q: u v w

2 <= n <= 2*10^5
n - 1 <= m <= 2*10^5
1 <= q <= 2*10^5
1 <= a, b <= n
1 <= u, v <= n
1 <= c, w <= 10^9
distinct(c)
w not in c
connected(n, a, b)
