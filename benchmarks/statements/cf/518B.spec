s
t

s matches [A-Za-z]{1,200000}
t matches [A-Za-z]{1,200000}
len(s) <= len(t)
