N
repeat N: q r
Q
repeat Q: t d

1 <= N, Q <= 100
0 <= r < q <= 10^9
1 <= t <= N
1 <= d <= 10^9
