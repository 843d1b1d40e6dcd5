n
a[n*n]

# The bound of n is that of the first subtask.
1 <= n <= 3
-10^8 <= a <= 10^8
# Left out: an answer exists.
