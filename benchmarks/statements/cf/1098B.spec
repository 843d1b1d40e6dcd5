n m
repeat n: s

2 <= n, m <= 150000
n * m <= 300000
s matches [AGCT]{m}
