t
repeat t:
  n
  a[n]

1 <= t <= 2*10^5
1 <= n <= 2*10^5
1 <= a <= 10^9
even(sum(a))
sum(n) <= 2*10^5
