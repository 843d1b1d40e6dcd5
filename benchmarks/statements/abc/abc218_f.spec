N M
repeat M: s t

2 <= N <= 400
1 <= M <= N * (N - 1)
1 <= s, t <= N
s != t
distinct((s, t))
