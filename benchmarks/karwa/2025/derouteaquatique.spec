n m
si sj ti tj
repeat n: row

1 <= n, m <= 700
0 <= si, ti < n
0 <= sj, tj < m
row matches [+P]{m}
