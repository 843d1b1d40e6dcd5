s t

s matches [A-Z][a-z]{0,9}
t matches [A-Z][a-z]{0,9}
