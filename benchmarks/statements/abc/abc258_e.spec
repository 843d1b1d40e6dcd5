N Q X
W[N]
repeat Q: K

1 <= N, Q <= 2*10^5
1 <= X, W <= 10^9
1 <= K <= 10^12
