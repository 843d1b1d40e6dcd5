n
sheets[n - 1]

2 <= n <= 30
0 <= sheets <= 10^9
