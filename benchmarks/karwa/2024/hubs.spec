n
repeat n: a b
m
repeat m: x y

1 <= n, m <= 10^6
0 <= a, b, x, y <= 10^9
