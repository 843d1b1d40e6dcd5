n a

1 <= a <= n <= 100000
even(n)
