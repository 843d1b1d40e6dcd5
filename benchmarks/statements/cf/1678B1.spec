t
repeat t:
  n
  s

1 <= t <= 10000
2 <= n <= 2*10^5
even(n)
s matches [01]{n}
sum(n) <= 2*10^5
