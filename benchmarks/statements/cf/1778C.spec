t
repeat t:
  n k
  a
  b

1 <= t <= 10^4
1 <= n <= 10^5
0 <= k <= 10
a matches [a-z]{n}
b matches [a-z]{n}
sum(n) <= 10^5
# Left out: a has at most 10 different letters.
