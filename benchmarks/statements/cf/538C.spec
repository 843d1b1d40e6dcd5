n m
repeat m: d h

1 <= n <= 10^8
1 <= m <= 10^5
1 <= d <= n
0 <= h <= 10^8
d[i] < d[i+1]
