N M
repeat M: A B C

2 <= N <= 2*10^5
N - 1 <= M <= 2*10^5
1 <= A, B <= N
-10^9 <= C <= 10^9
connected(N, A, B)
