n m
repeat n: s

1 <= n, m <= 20
s matches [LRX]{m}
