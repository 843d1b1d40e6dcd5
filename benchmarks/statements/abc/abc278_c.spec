N Q
repeat Q: T A B

2 <= N <= 10^9
1 <= Q <= 2*10^5
1 <= T <= 3
1 <= A, B <= N
A != B
count(T, 3) >= 1
