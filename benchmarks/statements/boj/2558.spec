A
B

0 < A, B < 10
