N
A[N]
B[N]

1 <= N <= 2*10^5
1 <= A, B <= N
A[i] <= A[i+1]
B[i] <= B[i+1]
