N
Q[N]
A[N]
B[N]

1 <= N <= 10
1 <= Q <= 10^6
0 <= A, B <= 10^6
max(A) >= 1
max(B) >= 1
