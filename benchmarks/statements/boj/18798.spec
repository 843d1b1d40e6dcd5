N K
A[N]
M
repeat M:
  one of:
    1 l r x
    2 p q

1 <= N, M <= 250000
0 <= K, A, x < 2^30
1 <= l <= r <= N
1 <= p <= q <= N
count(p) >= 1
