n
p[n - 1]
q
repeat q:
  one of:
    "install" x
    "uninstall" x

# The statement has no bounds on n and q, so these are assumed.
1 <= n, q <= 100000
0 <= p, x < n
tree(n, i, p[i])
