n m
repeat n: a h l r
repeat m: b z

1 <= n <= 10^5
1 <= m <= 10^4
-10^9 <= a, b <= 10^9
1 <= h <= 10^9
0 <= l, r <= 100
l + r <= 100
1 <= z <= 1000
