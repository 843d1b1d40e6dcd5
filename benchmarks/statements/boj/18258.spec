N
repeat N:
  one of:
    "push" X
    "pop"
    "size"
    "empty"
    "front"
    "back"

1 <= N <= 2*10^6
1 <= X <= 100000
