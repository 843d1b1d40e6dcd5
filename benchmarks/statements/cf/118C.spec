n k
s

2 <= k <= n <= 10^4
s matches [0-9]{n}
