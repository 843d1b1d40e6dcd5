t
repeat t:
  n m
  repeat m: v u

1 <= t, n <= 200000
0 <= m <= 250000
1 <= v, u <= n
simple(n, v, u)
connected(n, v, u)
sum(n) <= 200000
# The bound of t follows from the sum of n.
# Left out: no vertex is on two cycles.
