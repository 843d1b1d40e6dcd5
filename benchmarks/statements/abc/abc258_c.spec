N Q
S
repeat Q: t x

2 <= N <= 5*10^5
1 <= Q <= 5*10^5
S matches [a-z]{N}
1 <= t <= 2
1 <= x <= N
count(t, 2) >= 1
