n
q[n]
a[n]
b[n]

1 <= n <= 10
1 <= q <= 10^6
0 <= a, b <= 10^6
max(a) >= 1
max(b) >= 1
