N X
repeat N: A B

1 <= N <= 2*10^5
1 <= A, B, X <= 10^9
