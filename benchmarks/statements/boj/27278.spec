N M
t[N]
repeat M: p r c

2 <= N <= 10^5
1 <= M <= 10^5
1 <= t <= 1000
1 <= p, r <= N
p != r
0 <= c <= 10^9
