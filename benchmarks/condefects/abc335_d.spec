n

3 <= n <= 45
odd(n)
