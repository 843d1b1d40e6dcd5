n
a[n]

# The statement says 3000, but the package's validator stops at 300.
1 <= n <= 300
1 <= a <= 10^9
