# A grid of floor and walls, with one start.
h w
repeat h: row

1 <= h, w <= 300
row matches [.#S]{w}
count(row, "S") = 1
