A B M

2 <= A, B <= 60
A * B <= 120
10^8 <= M <= 10^9
prime(M)
