N P
S

1 <= N <= 2*10^5
S matches [0-9]{N}
2 <= P <= 10000
prime(P)
