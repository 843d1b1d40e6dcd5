N
C[N]
repeat N - 1: A B

2 <= N <= 10^5
1 <= C <= 10^5
1 <= A, B <= N
tree(N, A, B)
