N M
repeat M: O P[O]

1 <= N, M <= 10
# The bounds of O are assumed.
1 <= O <= N
1 <= P <= N
