N Q
repeat N - 1: a b
repeat Q: p x

2 <= N <= 2*10^5
1 <= Q <= 2*10^5
1 <= a < b <= N
1 <= p <= N
1 <= x <= 10^4
tree(N, a, b)
