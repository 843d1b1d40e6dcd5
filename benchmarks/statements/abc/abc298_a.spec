N
S

1 <= N <= 100
S matches [ox\-]{N}
