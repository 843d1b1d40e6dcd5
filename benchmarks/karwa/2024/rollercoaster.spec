n a
repeat n: s m x[m]

0 <= n <= 1000
0 <= a <= 6*10^6
s matches [a-z]{1,10}
2 <= m <= 1000
0 <= x <= 10^6
