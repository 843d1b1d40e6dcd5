m l
M L
tm tl

-10^8 <= m, l, M, L <= 10^8
1 <= tm, tl <= 10^8
m != M
l != L
