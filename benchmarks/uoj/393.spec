t
repeat t:
  n m
  repeat m: u v l a
  q k s
  repeat q: start p

1 <= t <= 3
1 <= n <= 2*10^5
0 <= m <= 4*10^5
connected(n, u, v)
1 <= l <= 10^4
1 <= a <= 10^9
0 <= q <= 4*10^5
0 <= k <= 1
1 <= s <= 10^9
1 <= start <= n
0 <= p <= s
