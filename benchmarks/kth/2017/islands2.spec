# Left to the package's validator: no two islands meet, and each palm is inside one.
n m k
repeat n: x y r
repeat m: px py h

1 <= n <= 5000
0 <= m <= 10000
1 <= k <= 1000
-10^6 <= x, y, px, py <= 10^6
100 <= r <= 10^6
1 <= h <= 10^4
distinct((px, py))
