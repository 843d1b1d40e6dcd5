n
a[n]
q
repeat q: l r x

1 <= n, q <= 2*10^5
1 <= a <= n
1 <= l <= r <= n
1 <= x <= n
