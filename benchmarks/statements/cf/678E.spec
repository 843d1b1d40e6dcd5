n
p[n][n]

1 <= n <= 18
p has at most 6 decimals
0 <= p <= 1
p[i][i] = 0
p[i][j] + p[j][i] = 1 (i != j)
