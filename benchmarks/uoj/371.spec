n stx sty
repeat n: x y
repeat n - 1: a b

3 <= n <= 1000
1 <= stx, sty <= n
0 <= x, y <= 10^6
distinct((x, y))
tree(n, a, b)
