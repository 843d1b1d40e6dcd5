# The statement swaps the bounds of n and m.
n m k
repeat m: a b
repeat k: id price

1 <= n <= 10^5
0 <= m <= 10^5
0 <= k <= n
1 <= a, b, id <= n
1 <= price <= 1000
simple(n, a, b)
distinct(id)
