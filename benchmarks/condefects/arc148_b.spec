n
s

1 <= n <= 5000
s matches [dp]{n}
