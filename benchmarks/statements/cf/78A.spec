repeat 3: s

s matches [ ]*[a-z][a-z ]*
1 <= len(s) <= 100
