repeat until end: s

s matches [ -~]{1,30}
1 <= count(s) <= 10^6
# The statement names no alphabet, so any printable character is allowed.
# Left out: there are at most 10000 different names.
