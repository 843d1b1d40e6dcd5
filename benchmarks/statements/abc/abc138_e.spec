s
t

s matches [a-z]{1,100000}
t matches [a-z]{1,100000}
