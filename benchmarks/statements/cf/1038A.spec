n k
s

1 <= n <= 10^5
1 <= k <= 26
s matches [A-Z]{n}
if k <= 1 then count(s, "B") = 0
if k <= 2 then count(s, "C") = 0
if k <= 3 then count(s, "D") = 0
if k <= 4 then count(s, "E") = 0
if k <= 5 then count(s, "F") = 0
if k <= 6 then count(s, "G") = 0
if k <= 7 then count(s, "H") = 0
if k <= 8 then count(s, "I") = 0
if k <= 9 then count(s, "J") = 0
if k <= 10 then count(s, "K") = 0
if k <= 11 then count(s, "L") = 0
if k <= 12 then count(s, "M") = 0
if k <= 13 then count(s, "N") = 0
if k <= 14 then count(s, "O") = 0
if k <= 15 then count(s, "P") = 0
if k <= 16 then count(s, "Q") = 0
if k <= 17 then count(s, "R") = 0
if k <= 18 then count(s, "S") = 0
if k <= 19 then count(s, "T") = 0
if k <= 20 then count(s, "U") = 0
if k <= 21 then count(s, "V") = 0
if k <= 22 then count(s, "W") = 0
if k <= 23 then count(s, "X") = 0
if k <= 24 then count(s, "Y") = 0
if k <= 25 then count(s, "Z") = 0
