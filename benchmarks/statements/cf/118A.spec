s

s matches [A-Za-z]{1,100}
