n k
a
b

1 <= n, k <= 10^5
a matches [X\-]{n}
b matches [X\-]{n}
a[1] = "-"
