N
repeat N: S

1 <= N <= 16
S matches [a-z]{1,10}
distinct(S)
