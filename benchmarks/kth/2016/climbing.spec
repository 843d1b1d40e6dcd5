# Left to climbing.py: the steps are a safe dry plan.
n
repeat n: p x[p]
t
repeat t: point

1 <= n, t <= 1000
0 <= p < n
1 <= x < i
1 <= point <= n
distinct(x)
# The package's checker reads past the last step, and crashes if that is 1.
point[t] > 1
