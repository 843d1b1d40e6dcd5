# Left to shibuyacrossing.py: the pairs are the inversions of a permutation.
n m
repeat m: a b

1 <= n <= 800
0 <= m <= 10000
1 <= a < b <= n
distinct((a, b))
