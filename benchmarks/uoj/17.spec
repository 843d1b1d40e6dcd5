n m k
repeat n: x y
repeat k: p l h

5 <= n <= 10000
5 <= m <= 1000
0 <= k < n
0 < x, y < m
0 < p < n
distinct(p)
0 <= l
l + 1 < h
h <= m
