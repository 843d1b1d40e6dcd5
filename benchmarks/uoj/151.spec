t n
repeat t:
  repeat n: a b

1 <= t <= 100
1 <= n <= 23
if n > 15 then t <= 10
0 <= a <= 13
1 <= b <= 4
if a = 0 then b <= 2
distinct((a, b))
