n
s
a[n]

1 <= n <= 3*10^5
s matches [a-z]{n}
-10^9 <= a <= 10^9
