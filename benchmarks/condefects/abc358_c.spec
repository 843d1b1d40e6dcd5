n m
repeat n: s

1 <= n, m <= 10
s matches [ox]{m}
count(letters(s), "o") >= 1
