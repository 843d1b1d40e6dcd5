n
repeat n: x c

1 <= n <= 3000
-10^9 <= x, c <= 10^9
distinct(x)
