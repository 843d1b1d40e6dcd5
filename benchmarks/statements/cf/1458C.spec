t
repeat t:
  n m
  repeat n: a[n]
  s

1 <= t, n <= 1000
1 <= m <= 10^5
1 <= a <= n
permutation(a)
s matches [RLDUIC]{m}
sum(n) <= 1000
sum(m) <= 10^5
# Left out: each column is a permutation too.
