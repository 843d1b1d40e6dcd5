t
repeat t: n x

1 <= t <= 10^4
2 <= x <= n <= 2*10^5
sum(n) <= 2*10^5
