format: 1
name: Mean
url: https://codeforces.com/contest/1/problem/A
time_limit: 3
memory_limit: 300
tolerance: 0.001
interactive: false
