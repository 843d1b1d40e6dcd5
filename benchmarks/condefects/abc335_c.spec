n q
repeat q:
  one of:
    1 c
    2 p

2 <= n <= 10^6
1 <= q <= 2*10^5
c matches [RLUD]
1 <= p <= n
