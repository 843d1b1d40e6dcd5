T
repeat T: s

1 <= T <= 5*10^5
s matches [01]{1,500000}
sum(len(s)) <= 5*10^5
