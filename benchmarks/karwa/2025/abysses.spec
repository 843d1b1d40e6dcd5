n
repeat n: x y d
a

1 <= n <= 1000
0 <= x, y <= 10^7
0 <= d < 360
0 <= a < n
# The package's validator wants places that differ when rounded to 5 decimals.
x, y has at most 5 decimals
distinct((x, y))
