# Left to sncb.py: a track leaves every station.
n m
plan[n]
repeat m: u v

2 <= n <= 10^4
n <= m <= n^2
plan in {0, 1}
0 <= u, v < n
# The statement allows 10^8 tracks, more than a case can hold.
m <= 10^6
