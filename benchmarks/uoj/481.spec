n m w h
repeat n: x y
repeat m: p t l r d u

1 <= n <= 70000
1 <= m <= 150000
1 <= w, h <= n
n <= w * h
1 <= x <= w
1 <= y <= h
distinct((x, y))
1 <= p <= n
1 <= t <= 10^4
1 <= l <= r <= w
1 <= d <= u <= h
