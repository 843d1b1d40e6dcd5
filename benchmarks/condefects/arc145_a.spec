n
s

2 <= n <= 2*10^5
s matches [AB]{n}
