n
repeat n: x y
s

3 <= n <= 2000
-10^9 <= x, y <= 10^9
distinct((x, y))
s matches [LR]{n-2}
# Left out: no three points are collinear.
