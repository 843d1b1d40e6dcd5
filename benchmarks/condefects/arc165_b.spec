n k
p[n]

1 <= k <= n <= 2*10^5
1 <= p <= n
permutation(p)
