n
repeat n: t c

1 <= n <= 5000
1 <= t <= 10^6
1 <= c <= 1000
t[i] <= t[i+1]
