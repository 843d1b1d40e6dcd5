n m
repeat m:
  one of:
    1 v u
    2 x y

2 <= n <= 2*10^5
1 <= m <= 3*10^5
1 <= v, u, x, y <= n
u != v
x != y
simple(n, v, u)
