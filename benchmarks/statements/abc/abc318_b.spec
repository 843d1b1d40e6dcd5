N
repeat N: A B C D

2 <= N <= 100
0 <= A < B <= 100
0 <= C < D <= 100
