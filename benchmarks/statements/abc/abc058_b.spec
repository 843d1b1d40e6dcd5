O
E

O matches [a-z]{1,50}
E matches [a-z]{1,50}
0 <= len(O) - len(E) <= 1
