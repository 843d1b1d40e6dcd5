n
repeat n: rank suit

0 <= n <= 52
1 <= rank <= 13
suit matches [CDHS]
distinct((rank, suit))
