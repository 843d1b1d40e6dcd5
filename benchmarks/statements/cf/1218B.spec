N
repeat N: c xy[2 * c]

1 <= N <= 10^4
3 <= c <= 10^4
-3*10^4 <= xy <= 3*10^4
sum(c) <= 5*10^4
# Left out: the rows are disjoint convex polygons, clockwise, and none holds the origin.
