n
repeat n: s

4 <= n <= 8000
n % 4 = 0
s matches [0-9A-F]{n/4}
# Left out: the decoded matrix is a tournament without the forbidden subgraph.
