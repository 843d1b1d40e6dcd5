# Tests 7 to 14 are larger, but only on paths s-v-t, which a spec cannot say.
n m s t k
repeat m: x y z

2 <= n <= 50
1 <= m <= 1500
1 <= s, t <= n
s != t
1 <= k <= 10^6
k <= 100 or (n <= 10 and m <= 20)
1 <= x, y <= n
x != y
1 <= z <= 65536
