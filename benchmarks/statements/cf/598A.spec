t
repeat t: n

1 <= t <= 100
1 <= n <= 10^9
