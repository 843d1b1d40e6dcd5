n
repeat n: tp d

1 <= n <= 2*10^5
0 <= tp <= 1
-10^9 <= d <= 10^9
d != 0
# Left out: a negative d removes a value that is present, and a positive one adds a new value.
