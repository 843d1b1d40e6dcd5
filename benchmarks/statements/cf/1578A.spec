n m
repeat n: s

1 <= n, m <= 50
s matches [.a-z]{m}
# Left out: no component of one letter has more than 7 cells.
