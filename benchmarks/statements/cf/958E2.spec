K N
t[N]

1 <= K <= 5000
2 * K <= N <= 500000
1 <= t <= 10^9
distinct(t)
