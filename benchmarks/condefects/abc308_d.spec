h w
repeat h: s

2 <= h, w <= 500
s matches [a-z]{w}
