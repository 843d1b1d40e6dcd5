m1 m2 m3
x1 x2 x3
y1 y2 y3

2 <= m1, m2, m3 <= 10^6
0 <= x1 < m1
0 <= x2 < m2
0 <= x3 < m3
0 <= y1, y2, y3 <= 300
prime(m1)
prime(m2)
prime(m3)
distinct(m1, m2, m3)
