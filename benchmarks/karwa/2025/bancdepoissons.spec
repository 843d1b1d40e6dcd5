n
a[n]
v[n]
c

1 <= n <= 10^5
0 <= a, c <= 10^7
max(a) < c
1 <= v <= 10^7
distinct(a)
