h m n
repeat n:
  one of:
    "+" id hash
    "-" old

# The bounds of h and n are those of the second subtask.
1 <= m < h <= 5*10^4
1 <= n <= 5*10^4
0 <= id, old <= 10^9
0 <= hash < h
distinct(id)
# Left out: each addition finds room, and each removal names an id that is present.
