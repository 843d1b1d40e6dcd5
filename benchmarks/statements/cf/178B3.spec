n m
repeat m: a b
k
repeat k: s l

1 <= n, m, k <= 10^5
1 <= a, b, s, l <= n
simple(n, a, b)
connected(n, a, b)
