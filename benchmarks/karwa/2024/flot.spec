n m
repeat m: u v
d
start[d]
a
finish[a]

2 <= n <= 10^5
0 <= m <= 10^5
1 <= u, v, start, finish <= n
# The statement allows 0, but the package's validator does not.
1 <= d, a <= n
