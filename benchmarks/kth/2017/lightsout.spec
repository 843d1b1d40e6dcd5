n m l
repeat m: a b
repeat l: room p lamp[p]

2 <= n <= 20
1 <= m <= 190
1 <= l <= 100
0 <= a, b, room, lamp < n
1 <= p <= n
simple(n, a, b)
connected(n, a, b)
distinct(lamp)
