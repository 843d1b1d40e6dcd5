# With ty = 1 the ranges are encoded by earlier answers, which a spec cannot say.
n ty
repeat n: s ends[2 * s]

1 <= n <= 2*10^5
ty = 0
0 <= s < i
sum(s) <= 2*10^6
1 <= ends < i
