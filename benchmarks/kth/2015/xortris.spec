m n
repeat m: row

1 <= m, n <= 100
row matches [.X]{n}
