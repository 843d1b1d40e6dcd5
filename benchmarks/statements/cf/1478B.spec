t
repeat t:
  q d
  a[q]

1 <= t, d <= 9
1 <= q <= 10^4
1 <= a <= 10^9
