s

s matches [a-z]{2,1000000}
