a b c d e

0 <= a, b, c, d, e <= 100
