q
repeat q:
  one of:
    "+" x
    "-" y

1 <= q <= 500000
1 <= x, y <= 10^9
# Left out: each removal names a value that is present.
