# Several tests in one input, with a bound on their total size, as on Codeforces.
t
repeat t:
  n k
  a[n]

1 <= t <= 10^4
1 <= k <= n <= 2*10^5
-10^9 <= a <= 10^9
sum(n) <= 2*10^5
