N
repeat N - 1: D[N - i]

2 <= N <= 16
1 <= D <= 10^9
