N
S

1 <= N <= 7
S matches [ox]{7}
