n k
repeat 4*n: s

1 <= n <= 2500
1 <= k <= 5
s matches [a-z]{1,10000}
sum(len(s)) <= 10^4
