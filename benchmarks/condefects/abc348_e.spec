n
repeat n - 1: a b
c[n]

1 <= n <= 10^5
1 <= a, b <= n
1 <= c <= 10^9
tree(n, a, b)
