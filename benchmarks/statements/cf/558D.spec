h q
repeat q: d L R ans

1 <= h <= 50
0 <= q <= 10^5
1 <= d <= h
2^(d - 1) <= L <= R <= 2^d - 1
0 <= ans <= 1
