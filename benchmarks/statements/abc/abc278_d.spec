N
A[N]
Q
repeat Q:
  one of:
    1 x
    2 p x
    3 r

1 <= N, Q <= 2*10^5
0 <= A, x <= 10^9
1 <= p, r <= N
count(r) >= 1
