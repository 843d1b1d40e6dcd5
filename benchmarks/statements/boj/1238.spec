N M X
repeat M: A B T

1 <= N <= 1000
1 <= M <= 10000
1 <= X, A, B <= N
1 <= T <= 100
A != B
distinct((A, B))
# Left out: the graph is strongly connected.
