version 1
n
a[n]
1 <= n <= 2000
-10^6 <= a <= 10^6
