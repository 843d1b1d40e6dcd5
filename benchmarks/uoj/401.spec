t n
repeat t: l[n]

1 <= t <= 100
1 <= n <= 50000
1 <= l[i][j] <= j
