n m k

1 <= n, m, k <= 10^9
