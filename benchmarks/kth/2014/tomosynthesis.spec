# Left to tomosynthesis.py: no two circles touch or overlap.
n
repeat n: x y r

2 <= n <= 100
-1000 <= x, y <= 1000
0 < r <= 1000
x, y, r has at most 8 decimals
