k b n t

1 <= k, b, n, t <= 10^6
