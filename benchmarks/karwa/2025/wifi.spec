n q
a[n]
repeat q: p

1 <= n, q <= 10^5
0 <= a, p <= 10^18
distinct(a)
