N A B P Q

2 <= N <= 100
1 <= A, B < N
1 <= P, Q <= 10
