n
repeat n: a b

1 <= n, a <= 100
0 <= b <= a
