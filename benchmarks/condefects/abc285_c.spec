s

s matches [A-Z]{1,12}
