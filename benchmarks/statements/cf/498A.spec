x1 y1
x2 y2
n
repeat n: a b c

-10^6 <= x1, y1, x2, y2, a, b, c <= 10^6
1 <= n <= 300
a != 0 or b != 0
a * x1 + b * y1 + c != 0
a * x2 + b * y2 + c != 0
# Left out: no row is a multiple of another.
