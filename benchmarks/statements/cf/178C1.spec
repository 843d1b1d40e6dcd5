h m n
repeat n:
  one of:
    "+" id hash
    "-" x

# The bounds of h and n are those of the first subtask.
1 <= m < h <= 5000
1 <= n <= 5000
0 <= id, x <= 10^9
0 <= hash < h
distinct(id)
# Left out: each addition finds room, and each removal names an id that is present.
