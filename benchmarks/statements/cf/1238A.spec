t
repeat t: x y

1 <= t <= 1000
1 <= y < x <= 10^18
