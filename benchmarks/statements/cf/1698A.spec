t
repeat t:
  n
  a[n]

1 <= t <= 1000
2 <= n <= 100
0 <= a <= 127
# Left out: the XOR of each array is 0.
