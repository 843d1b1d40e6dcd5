n c
p[n]
t[n]

1 <= n <= 50
1 <= c, p, t <= 1000
p[i] < p[i+1]
t[i] < t[i+1]
