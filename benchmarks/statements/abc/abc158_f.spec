N
repeat N: X D

1 <= N <= 2*10^5
-10^9 <= X <= 10^9
1 <= D <= 10^9
distinct(X)
