n
repeat n: s
d

1 <= n <= 10^4
even(n)
s matches [a-z]{1,10}
distinct(s)
d matches [!-`{-~]
# Left out: an answer exists.
