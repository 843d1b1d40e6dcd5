a
s

2800 <= a < 5000
s matches [a-z]{1,10}
