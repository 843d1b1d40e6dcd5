n a b

1 <= n, a, b <= 10^18
