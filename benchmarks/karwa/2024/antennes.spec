n
repeat n: b
repeat n: c

# The statement's bounds. The package's validator allows 1 to 10^6 for all three.
2 <= n <= 1000
1 <= b, c <= 1000
