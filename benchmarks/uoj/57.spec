n m
repeat n: x y
repeat m: u v h
q
repeat q: ax ay bx by

5 <= n, m <= 10^5
1 <= q <= 10^5
0 <= x, y <= 10^7
distinct((x, y))
connected(n, u, v)
simple(n, u, v)
1 <= h <= 10^9
ax matches (0|[1-9]\d{0,6})\.5
ay matches (0|[1-9]\d{0,6})\.5
bx matches (0|[1-9]\d{0,6})\.5
by matches (0|[1-9]\d{0,6})\.5
