format: 1
url: https://codeforces.com/contest/1/problem/A
judge: kattis
input_file: mean.in
output_file: mean.out
