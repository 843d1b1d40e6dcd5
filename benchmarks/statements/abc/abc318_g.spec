N M
A B C
repeat M: U V

3 <= N <= 2*10^5
N - 1 <= M <= min(N * (N - 1) / 2, 2*10^5)
1 <= A, B, C <= N
distinct(A, B, C)
1 <= U < V <= N
simple(N, U, V)
connected(N, U, V)
