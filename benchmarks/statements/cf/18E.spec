n m
repeat n: s

1 <= n, m <= 500
s matches [a-z]{m}
