N M
A[M]

2 <= N <= 10^4
1 <= M <= 9
1 <= A <= 9
distinct(A)
# Left out: an answer exists.
