H W K
Si Sj
A[H][W]

1 <= H, W <= 50
1 <= K, A <= 10^9
1 <= Si <= H
1 <= Sj <= W
