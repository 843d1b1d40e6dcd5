s t

s matches [A-Za-z]{1,10}
t matches [A-Za-z]{1,10}
