n
repeat n: x y

4 <= n <= 10^4
-500 <= x, y <= 500
