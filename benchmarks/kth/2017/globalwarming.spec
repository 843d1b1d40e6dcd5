# Left to the package's validator: a friend's friend is a friend.
n m
repeat m: p q c

1 <= n <= 200
0 <= m <= 250
1 <= p, q <= n
0 <= c <= 10^6
simple(n, p, q)
