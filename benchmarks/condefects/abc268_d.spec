n m
repeat n: s
repeat m: t

1 <= n <= 8
0 <= m <= 10^5
s matches [a-z]{1,16}
t matches [a-z_]{3,16}
n - 1 + sum(len(s)) <= 16
distinct(s)
distinct(t)
