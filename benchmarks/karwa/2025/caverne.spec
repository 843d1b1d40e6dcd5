h l p
top[l][p]
bottom[l][p]

1 <= h, l, p <= 1000
0 <= top, bottom <= h
