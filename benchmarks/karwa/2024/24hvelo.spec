n k
repeat n: s p

0 <= n <= 64
0 <= k, p <= 3*10^5
sum(p) <= 3*10^5
s matches [a-z]{1,10000}
distinct(s)
