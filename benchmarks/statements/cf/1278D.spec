n
repeat n: l r

1 <= n <= 5*10^5
1 <= l < r <= 2*n
distinct(l, r)
