n
repeat n: op x

1 <= n <= 5*10^5
op matches [&\|^]
0 <= x <= 1023
