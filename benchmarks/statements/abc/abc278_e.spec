H W N h w
A[H][W]

1 <= H, W, N <= 300
1 <= h <= H
1 <= w <= W
h != H or w != W
1 <= A <= N
