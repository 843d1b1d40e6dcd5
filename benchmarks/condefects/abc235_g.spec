n a b c

1 <= n <= 5*10^6
0 <= a, b, c <= n
