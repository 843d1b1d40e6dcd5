n
repeat n: x y

2 <= n <= 10^4
0 <= x, y <= 10^4
distinct((x, y))
