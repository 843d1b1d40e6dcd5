n
repeat n: name t

1 <= n <= 10^5
name matches [a-z0-9]{1,6}
0 <= t <= 1
distinct(name)
