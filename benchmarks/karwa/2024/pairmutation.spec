n
k[n]

1 <= n <= 10^6
1 <= k <= n
permutation(k)
