n
repeat n: x y

2 <= n <= 100000
-10000 <= x, y <= 10000
x != 0 or y != 0
# Left out: no row is a positive multiple of another.
