n
repeat n - 1: a b x
repeat n - 1: c d y
repeat n - 1: e f z

2 <= n <= 10^5
tree(n, a, b)
tree(n, c, d)
tree(n, e, f)
0 <= x, y, z <= 10^12
