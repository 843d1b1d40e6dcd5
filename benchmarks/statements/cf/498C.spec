n m
a[n]
repeat m: u v

2 <= n <= 100
1 <= m <= 100
1 <= a <= 10^9
1 <= u < v <= n
odd(u + v)
distinct((u, v))
