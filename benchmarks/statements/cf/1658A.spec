t
repeat t:
  n
  s

1 <= t <= 1000
1 <= n <= 100
s matches [01]{n}
