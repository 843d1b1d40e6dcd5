n
repeat n: x

1 <= n, x <= 10^6
sum(x) <= 10^6
