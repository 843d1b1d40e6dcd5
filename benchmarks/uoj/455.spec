n m
x[n]
repeat m: y w c

2 <= n, m <= 10^5
0 <= x, y, w, c <= 10^9
x[i] <= x[i+1]
y[i] <= y[i+1]
