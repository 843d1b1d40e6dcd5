# With k = 1 the rows are encoded by earlier answers, which a spec cannot say.
p q s m k
c[p][s]
repeat m: row b[s]

1 <= p, q, s <= 1000
0 <= m <= 1000
k = 0
0 <= c, b <= 1
1 <= row <= p
