n
a[n * n]

1 <= n <= 4
-10^8 <= a <= 10^8
# Left out: an answer exists.
