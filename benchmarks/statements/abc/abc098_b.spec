N
S

2 <= N <= 100
S matches [a-z]{N}
