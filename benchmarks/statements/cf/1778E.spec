t
repeat t:
  n
  a[n]
  repeat n - 1: u v
  q
  repeat q: r x

1 <= t <= 10^5
2 <= n <= 2*10^5
1 <= q <= 2*10^5
1 <= a <= 10^9
1 <= u, v, r, x <= n
tree(n, u, v)
sum(n) <= 2*10^5
sum(q) <= 2*10^5
