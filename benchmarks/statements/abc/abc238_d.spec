T
repeat T: a s

1 <= T <= 10^5
0 <= a, s < 2^60
