s

s matches [a-z]{1,1000000}
