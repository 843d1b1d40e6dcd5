n
repeat n: x a

1 <= n <= 100
-10^5 <= x <= 10^5
x != 0
1 <= a <= 10^5
distinct(x)
