n
repeat n: row

2 <= n <= 1500
row matches [123]{n}
count(row, "1") >= 1
count(row, "2") >= 1
count(row, "3") >= 1
