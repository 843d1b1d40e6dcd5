n a b
s

1 <= n <= 5*10^5
1 <= a, b <= 10^9
s matches [()]{2*n}
