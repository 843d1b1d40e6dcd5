N
repeat N: x y
Q
repeat Q: k

2 <= N <= 100000
1 <= Q <= 100000
-10^9 <= x, y, k <= 10^9
x[i] < x[i+1]
k has at most 1 decimals
x[1] < k < x[N]
not (k in x)
