n m
repeat m: a b

2 <= n <= 10^5
n - 1 <= m <= 3*10^5
1 <= a, b <= n
simple(n, a, b)
connected(n, a, b)
