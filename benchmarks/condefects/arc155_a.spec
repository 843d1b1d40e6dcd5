t
repeat t:
  n k
  s

1 <= t <= 10^5
1 <= n <= 2*10^5
1 <= k <= 10^18
s matches [a-z]{n}
sum(n) <= 2*10^5
