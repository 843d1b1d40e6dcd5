N
repeat N: x y

4 <= N <= 2000
0 <= x, y <= 10^9
distinct((x, y))
