n
repeat n: x y

2 <= n <= 2500
-10^9 <= x, y <= 10^9
# Left out: the points form a strictly convex polygon, clockwise.
