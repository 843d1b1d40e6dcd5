t
repeat t:
  n
  repeat n: x y e

1 <= t <= 10
1 <= n <= 10^5
1 <= x, y <= 10^9
0 <= e <= 1
