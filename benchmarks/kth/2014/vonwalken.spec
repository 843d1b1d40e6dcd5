# Left to the package's validator: moving a pole by 10^-7 changes no answer.
d n
c[n]

2 <= d <= 3
d has at most 12 decimals
0 <= n <= 10000
2 <= c <= 3
