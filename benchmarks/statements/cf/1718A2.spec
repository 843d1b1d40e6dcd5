t
repeat t:
  n
  a[n]

1 <= t <= 500
1 <= n <= 10^5
0 <= a < 2^30
sum(n) <= 10^5
