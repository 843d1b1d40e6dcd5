t
repeat t: n

1 <= t <= 10^5
1 <= n <= 10^16
