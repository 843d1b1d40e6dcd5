t
repeat t:
  n
  repeat n - 1: u v

1 <= t <= 5
5 <= n <= 299995  # hacks start at 7, but the sample has 5
tree(n, u, v)
