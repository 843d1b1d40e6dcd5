s

s matches [A-Z]{1,100}
s != "CODEFORCES"
