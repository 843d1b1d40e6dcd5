n m
repeat m: b p

1 <= n <= 30000
2 <= m <= 30000
0 <= b < n
1 <= p <= 30000
