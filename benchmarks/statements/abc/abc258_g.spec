N
repeat N: A

3 <= N <= 3000
A matches [01]{N}
A[i][j] = A[j][i]
A[i][i] = "0"
