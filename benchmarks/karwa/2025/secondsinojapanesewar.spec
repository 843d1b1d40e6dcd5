# Left to the package's validator: no road is given in both directions.
# Left to secondsinojapanesewar.py: some candidate lies on a cycle.
n m p
candidate[m]
repeat p: u v

3 <= n <= 301
1 <= m <= n
3 <= p <= n * (n - 1) / 2
# The package's validator allows only as many roads as 300 towns can have.
p <= 44850
0 <= candidate, u, v < n
distinct(candidate)
# Not simple(n, u, v): the first sample has a loop.
distinct((u, v))
