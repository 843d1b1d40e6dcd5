n
repeat n: l r

2 <= n <= 5*10^5
0 <= l <= r <= 10^9
