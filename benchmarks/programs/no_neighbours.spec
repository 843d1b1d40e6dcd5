# Choose numbers, no two of them neighbours, with the greatest sum.
n
a[n]

1 <= n <= 2*10^5
-10^9 <= a <= 10^9
