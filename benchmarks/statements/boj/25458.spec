N M
repeat M: x y
Q
repeat Q: a b

# The statement has no bounds on N, M and Q, so these are assumed.
2 <= N <= 300000
1 <= M, Q <= 300000
1 <= x, y, a, b <= N
x != y
a != b
