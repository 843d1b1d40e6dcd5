n
a[n][n]

1000 <= n <= 2000
0 <= a <= 1
# Left out: the matrix is a picture of a few well separated shapes.
