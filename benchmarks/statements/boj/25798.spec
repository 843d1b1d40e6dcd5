T
repeat T:
  M N K
  repeat K: m n

# The statement has no upper bounds on T, M and N, so these are assumed.
1 <= T <= 1000
4 <= M, N <= 1000
M % 4 = 0
N % 4 = 0
0 <= K <= 4
1 <= m <= M
1 <= n <= N
distinct((m, n))
