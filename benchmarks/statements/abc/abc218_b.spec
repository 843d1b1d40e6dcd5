P[26]

1 <= P <= 26
distinct(P)
