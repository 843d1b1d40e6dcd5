n
repeat n: s

1 <= n <= 100
s matches [a-z]{1,26}
distinct(letters(s))
# Left out: an answer exists.
