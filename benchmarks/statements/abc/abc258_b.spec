N
repeat N: A

1 <= N <= 10
A matches [1-9]{N}
