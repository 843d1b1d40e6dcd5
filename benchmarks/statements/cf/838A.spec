n m
repeat n: s

2 <= n, m <= 2500
s matches [01]{m}
