s
t

s matches [a-z]{1,100}
t matches [a-z]{1,100}
len(s) = len(t)
s < t
