n
repeat n: p
t
repeat t:
  one of:
    "U" h x
    "R" l r

1 <= n <= 5*10^5
1 <= t <= 10^5
1 <= p, x <= 10^9
1 <= h <= n
1 <= l <= r <= n
