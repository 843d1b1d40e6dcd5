N
repeat N: r c x

1 <= N <= 2*10^5
1 <= r, c, x <= 10^9
distinct((r, c))
