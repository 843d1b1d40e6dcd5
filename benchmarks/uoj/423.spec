n
repeat n: l r

1 <= n <= 10^5
0 <= l < r <= 10^4
