t
repeat t:
  n
  a[2*n]

1 <= t <= 1000
1 <= n <= 10^5
1 <= a <= 2
sum(n) <= 10^5
