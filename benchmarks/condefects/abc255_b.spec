n k
a[k]
repeat n: x y

1 <= k < n <= 1000
1 <= a <= n
a[i] < a[i+1]
-10^5 <= x, y <= 10^5
distinct((x, y))
