N M
a[N][N]
repeat M:
  one of:
    0 x y c
    1 x1 y1 x2 y2

1 <= N <= 1024
1 <= M <= 100000
1 <= a, c <= 1000
1 <= x, y <= N
1 <= x1 <= x2 <= N
1 <= y1 <= y2 <= N
