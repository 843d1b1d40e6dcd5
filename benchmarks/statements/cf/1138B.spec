n
c
a

2 <= n <= 5000
even(n)
c matches [01]{n}
a matches [01]{n}
