N
repeat 2*N: x y

1 <= N <= 10000
-10000 <= x, y <= 10000
distinct((x, y))
# Left out: no three points are collinear.
