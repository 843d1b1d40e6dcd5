n
repeat n: a c

1 <= n <= 2*10^5
1 <= a, c <= 10^9
