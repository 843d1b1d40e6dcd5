N M
repeat M: U V W

2 <= N <= 20
1 <= M <= N*(N - 1)
1 <= U, V <= N
U != V
distinct((U, V))
-10^6 <= W <= 10^6
# Left out: no cycle is negative.
