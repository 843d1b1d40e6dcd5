N
A[N]

# The statement has no bounds, so these are assumed.
1 <= N <= 10^6
1 <= A <= 10^9
