N K
P[N]
Q[N]

1 <= K <= N <= 300
permutation(P)
permutation(Q)
