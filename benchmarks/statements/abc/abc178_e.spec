N
repeat N: x y

2 <= N <= 2*10^5
1 <= x, y <= 10^9
