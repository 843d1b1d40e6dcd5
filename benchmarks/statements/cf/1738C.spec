t
repeat t:
  n
  a[n]

1 <= t, n <= 100
-10^9 <= a <= 10^9
