n m k l
a[n]
b[l]
repeat m: u v c

2 <= n <= 10^5
1 <= m, k <= 10^5
1 <= l <= n
1 <= a <= k
1 <= b <= n
b[i] < b[i+1]
1 <= u < v <= n
1 <= c <= 10^9
simple(n, u, v)
