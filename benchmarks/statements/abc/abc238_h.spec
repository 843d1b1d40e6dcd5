N
S

2 <= N <= 300
S matches [LR]{N}
