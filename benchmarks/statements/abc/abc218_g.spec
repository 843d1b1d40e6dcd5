N
A[N]
repeat N - 1: u v

2 <= N <= 10^5
2 <= A <= 10^9
even(A)
1 <= u < v <= N
tree(N, u, v)
