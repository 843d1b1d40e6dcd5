a b c d e f

0 <= a, b, c, d, e, f <= 10^18
a * b * c >= d * e * f
