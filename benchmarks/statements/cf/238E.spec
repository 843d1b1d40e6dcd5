n m a b
repeat m: u v
k
repeat k: s t

2 <= n <= 100
0 <= m <= n*(n - 1)
0 <= k <= 100
1 <= a, b, u, v, s, t <= n
a != b
u != v
s != t
distinct((u, v))
