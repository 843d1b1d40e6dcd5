N
repeat N: c

1 <= N <= 100000
c matches [DP]
