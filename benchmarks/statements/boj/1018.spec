N M
repeat N: s

8 <= N, M <= 50
s matches [BW]{M}
