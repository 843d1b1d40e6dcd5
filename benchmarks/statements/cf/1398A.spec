t
repeat t:
  n
  a[n]

1 <= t <= 1000
3 <= n <= 5*10^4
1 <= a <= 10^9
a[i] <= a[i+1]
sum(n) <= 10^5
