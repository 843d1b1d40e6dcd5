s
m
repeat m: l r k

s matches [a-z]{1,10000}
1 <= m <= 300
1 <= l <= r <= len(s)
1 <= k <= 10^6
