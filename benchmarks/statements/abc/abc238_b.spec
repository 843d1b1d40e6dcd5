N
A[N]

1 <= N <= 359
1 <= A <= 359
# Left out: the prefix sums, with the empty one, differ modulo 360.
