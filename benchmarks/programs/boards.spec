# Baekjoon 16928, with too few snakes to block the way, so that no validator is needed.
n m
repeat n: x y
repeat m: u v

1 <= n <= 15
1 <= m <= 5
2 <= x < y <= 99
2 <= v < u <= 99
distinct(x, y, u, v)
