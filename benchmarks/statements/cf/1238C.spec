q
repeat q:
  h n
  p[n]

1 <= q <= 100
1 <= h <= 10^9
1 <= n <= min(h, 2*10^5)
1 <= p <= h
p[1] = h
p[i] > p[i+1]
sum(n) <= 2*10^5
