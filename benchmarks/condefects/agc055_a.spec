n
s

1 <= n <= 2*10^5
s matches [ABC]{3*n}
count(s, "A") = n
count(s, "B") = n
count(s, "C") = n
