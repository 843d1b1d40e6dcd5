n m
repeat n: row

0 <= n, m <= 10^4
n * m <= 5*10^5
row matches [A-Za-z]{m}
