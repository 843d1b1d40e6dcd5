T
repeat T: B K Sx Sy Gx Gy

1 <= T <= 2*10^5
1 <= B, K <= 10^9
0 <= Sx, Sy, Gx, Gy <= 10^9
