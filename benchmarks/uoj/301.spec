n q
b[n]
repeat q: m k

1 <= n <= 50000
1 <= q <= 2*10^5
1 <= b <= 50000
1 <= k <= m <= n
