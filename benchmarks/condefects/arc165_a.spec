t
repeat t: n

1 <= t <= 100
2 <= n <= 10^9
