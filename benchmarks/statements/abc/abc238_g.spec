N Q
A[N]
repeat Q: L R

1 <= N, Q <= 2*10^5
1 <= A <= 10^6
1 <= L <= R <= N
