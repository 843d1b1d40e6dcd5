t
repeat t: x

1 <= t <= 100
0 <= x <= 10^9
