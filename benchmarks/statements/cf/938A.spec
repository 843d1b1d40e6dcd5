n
s

1 <= n <= 100
s matches [a-z]{n}
