n secret

1 <= secret <= n <= 10^9
