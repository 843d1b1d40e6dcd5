N M
repeat M: a b d

2 <= N <= 4000
1 <= M, d <= 100000
1 <= a, b <= N
simple(N, a, b)
