n t
repeat n: p c e

1 <= n <= 5*10^5
1 <= t, p, c, e <= 10^9
