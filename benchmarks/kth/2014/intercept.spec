# Left to intercept.py: t can be reached from s.
n m
repeat m: u v w
s t

1 <= n, m <= 100000
0 <= u, v < n
0 < w <= 10^9
0 <= s, t < n
