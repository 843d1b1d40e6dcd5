N M
repeat N: S

1 <= N, M <= 10
S matches [ox]{M}
count(S[i], "o") >= 1
# Left out: each column has an o.
