Q
repeat Q:
  one of:
    1 x
    2
    r

1 <= Q <= 6*10^5
1 <= x <= 9
r = 3
count(r) >= 1
# Left out: a deletion never empties the string.
