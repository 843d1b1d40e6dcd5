n m
S

1 <= n <= 100000
2 <= m <= 26
S matches [a-z]{n}
if m <= 2 then count(S, "c") = 0
if m <= 3 then count(S, "d") = 0
if m <= 4 then count(S, "e") = 0
if m <= 5 then count(S, "f") = 0
if m <= 6 then count(S, "g") = 0
if m <= 7 then count(S, "h") = 0
if m <= 8 then count(S, "i") = 0
if m <= 9 then count(S, "j") = 0
if m <= 10 then count(S, "k") = 0
if m <= 11 then count(S, "l") = 0
if m <= 12 then count(S, "m") = 0
if m <= 13 then count(S, "n") = 0
if m <= 14 then count(S, "o") = 0
if m <= 15 then count(S, "p") = 0
if m <= 16 then count(S, "q") = 0
if m <= 17 then count(S, "r") = 0
if m <= 18 then count(S, "s") = 0
if m <= 19 then count(S, "t") = 0
if m <= 20 then count(S, "u") = 0
if m <= 21 then count(S, "v") = 0
if m <= 22 then count(S, "w") = 0
if m <= 23 then count(S, "x") = 0
if m <= 24 then count(S, "y") = 0
if m <= 25 then count(S, "z") = 0
