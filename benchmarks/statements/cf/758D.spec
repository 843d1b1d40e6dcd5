n
k

2 <= n <= 10^9
k matches 0|[1-9][0-9]{0,59}
if n <= 2 then count(k, "2") = 0
if n <= 3 then count(k, "3") = 0
if n <= 4 then count(k, "4") = 0
if n <= 5 then count(k, "5") = 0
if n <= 6 then count(k, "6") = 0
if n <= 7 then count(k, "7") = 0
if n <= 8 then count(k, "8") = 0
if n <= 9 then count(k, "9") = 0
# Left out: the answer is at most 10^18.
