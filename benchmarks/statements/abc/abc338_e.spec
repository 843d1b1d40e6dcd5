N
repeat N: A B

2 <= N <= 2*10^5
1 <= A, B <= 2*N
distinct(A, B)
