n
repeat n: a b

1 <= n <= 300
1 <= a <= b <= 10^9
