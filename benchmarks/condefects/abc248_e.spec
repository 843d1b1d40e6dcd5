n k
repeat n: x y

1 <= k <= n <= 300
-10^9 <= x, y <= 10^9
distinct((x, y))
