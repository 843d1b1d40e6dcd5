id
n m
repeat n - 1: a b
repeat m:
  one of:
    1 x y u v
    2 p q
    3 k
    4 c d

0 <= id <= 10
2 <= n <= 10^5
1 <= m <= 3*10^5
tree(n, a, b)
1 <= x, y, u, v, p, q, c, d <= n
x != y
u != v
c != d
1 <= k <= m
