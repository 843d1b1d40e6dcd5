t
repeat t: x y z

1 <= t <= 2*10^5
1 <= x, y, z <= 10^9
