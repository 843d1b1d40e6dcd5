s

s matches [a-z]{1,15}
