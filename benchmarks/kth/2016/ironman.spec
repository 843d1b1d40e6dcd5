xs ys xf yf
n
y[n - 1]
speed[n]

1 <= n <= 10000
-10^4 <= xs, xf <= 10^4
-10^4 <= ys < yf <= 10^4
ys < y < yf
y[i] < y[i+1]
0 < speed <= 10^4
xs, ys, xf, yf, y, speed has at most 4 decimals
