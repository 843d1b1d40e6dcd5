t
repeat t:
  n
  a[n]

1 <= t <= 100
3 <= n <= 2021
odd(n)
permutation(a)
sum(n) <= 2021
