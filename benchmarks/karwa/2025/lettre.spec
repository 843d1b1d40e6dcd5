c
d
r
repeat r: a b

1 <= c <= 10^5
0 <= r <= 10^5
0 <= d, a, b < c
