n
w[n]

1 <= n <= 100
w matches [a-z]{1,50}
