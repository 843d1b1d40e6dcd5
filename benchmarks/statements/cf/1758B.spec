t
repeat t: n

1 <= t <= 10^4
1 <= n <= 10^5
sum(n) <= 10^5
