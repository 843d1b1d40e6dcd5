# Left to absurdistan3.py: each city can be given a road of its own.
n
repeat n: a b

2 <= n <= 100000
1 <= a, b <= n
a != b
