n
repeat n - 1: x y

1 <= n <= 5*10^5
1 <= x, y <= n
tree(n, x, y)
