n
p[2*n]

1 <= n <= 10^5
1 <= p <= 2*n
permutation(p)
