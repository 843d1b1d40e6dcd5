N
repeat N - 1: A B
Q
repeat Q: L R

1 <= N, Q <= 2*10^5
1 <= A, B, L, R <= N
tree(N, A, B)
