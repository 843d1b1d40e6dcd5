# An array, then queries of two kinds: set one value, or ask about a range.
n q
a[n]
repeat q:
  one of:
    1 p x
    2 l r

1 <= n, q <= 200000
-10^9 <= a, x <= 10^9
1 <= p <= n
1 <= l <= r <= n
