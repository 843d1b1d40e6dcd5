n m
repeat n: name ip
repeat m: command target

1 <= n, m <= 1000
name matches [a-z]{1,10}
command matches [a-z]{1,10}
ip matches ((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)\.){3}(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)
target matches ((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)\.){3}(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)[;]
distinct(ip)
# Left out: each target, without its last character, is one of the addresses.
