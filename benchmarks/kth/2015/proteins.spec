n
dna

1 <= n <= 10^6
dna matches [ATGC]{1,1000}
