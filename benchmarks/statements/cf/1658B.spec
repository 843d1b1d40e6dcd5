t
repeat t: n

1 <= t, n <= 1000
