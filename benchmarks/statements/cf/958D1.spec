m
repeat m: e

1 <= m <= 200000
e matches \([1-9]\d?\+[1-9]\d?\)/[1-9]\d?
