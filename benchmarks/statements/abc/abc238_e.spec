N Q
repeat Q: l r

1 <= N <= 2*10^5
1 <= Q <= min(2*10^5, N * (N + 1) / 2)
1 <= l <= r <= N
distinct((l, r))
