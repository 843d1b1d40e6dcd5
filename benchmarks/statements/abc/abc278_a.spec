N K
A[N]

1 <= N, K, A <= 100
