S

S matches [1-9]([+*]?[1-9])*
1 <= len(S) <= 10^6
