s
n
repeat n: t

s matches [a-z]{1,500000}
1 <= n <= 5*10^5
t matches [a-z]{1,500000}
sum(len(t)) <= 5*10^5
distinct(t)
