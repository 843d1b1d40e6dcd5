# Snakes and ladders. The promise that 100 can be reached takes code: add a --validator for it.
n m
repeat n: x y
repeat m: u v

1 <= n, m <= 15
2 <= x < y <= 99
2 <= v < u <= 99
distinct(x, y, u, v)
