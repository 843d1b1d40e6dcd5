n
s
t

3 <= n <= 5*10^5
s matches [ABC]{n}
t matches [ABC]{n}
