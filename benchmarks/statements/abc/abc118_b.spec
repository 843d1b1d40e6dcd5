N M
repeat N: K A[K]

1 <= N, M <= 30
1 <= K, A <= M
distinct(A)
