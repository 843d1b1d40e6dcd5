N M
repeat N: s

2 <= N, M <= 100
s matches [01]{M}
