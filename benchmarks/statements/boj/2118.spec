N
repeat N: d

2 <= N <= 50000
1 <= d <= 10^9
sum(d) <= 10^9
