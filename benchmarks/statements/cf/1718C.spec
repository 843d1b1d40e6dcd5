t
repeat t:
  n q
  a[n]
  repeat q: p x

1 <= t <= 10^4
2 <= n <= 2*10^5
0 <= q <= 2*10^5
1 <= a, x <= 10^9
1 <= p <= n
sum(n) <= 2*10^5
sum(q) <= 2*10^5
