t
repeat t:
  n
  p[n]

1 <= t, n <= 500
permutation(p)
