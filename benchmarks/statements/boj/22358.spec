N M K S T
repeat M: a b t

1 <= N, M <= 10^5
0 <= K <= 10
1 <= S, T <= N
1 <= a < b <= N
1 <= t <= 10^9
distinct((a, b))
