t
repeat t: h p

1 <= t <= 5*10^5
1 <= h <= 50
1 <= p <= 10^4
distinct((h, p))
