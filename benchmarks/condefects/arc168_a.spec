n
s

2 <= n <= 250000
s matches [<>]{n-1}
