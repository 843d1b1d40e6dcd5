n k
repeat n: c v

1 <= k < n <= 2*10^5
k <= 500
1 <= c <= n
1 <= v <= 10^9
