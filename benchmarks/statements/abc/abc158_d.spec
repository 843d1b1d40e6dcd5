S
Q
repeat Q:
  one of:
    1
    2 F C

S matches [a-z]{1,100000}
1 <= Q <= 2*10^5
1 <= F <= 2
C matches [a-z]
