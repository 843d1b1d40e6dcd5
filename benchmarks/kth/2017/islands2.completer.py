"""Gives each island a cell of a grid, and moves each palm onto an island."""

import math
import random

BOUND = 10**6

n, m, k = map(int, input().split())
islands = [[*map(int, input().split())] for _ in range(n)]
palms = [[*map(int, input().split())] for _ in range(m)]
side = math.isqrt(n - 1) + 1
width = 2 * BOUND // side
for number, island in enumerate(islands):
    row, column = divmod(number, side)
    island[0] = row * width + width // 2 - BOUND
    island[1] = column * width + width // 2 - BOUND
    island[2] = min(island[2], width // 2 - 1)

taken = set()
for number, palm in enumerate(palms):
    x, y, radius = islands[number % n]
    reach = radius * 2 // 3
    while (spot := (x + random.randint(-reach, reach), y + random.randint(-reach, reach))) in taken:
        pass
    taken.add(spot)
    palm[:2] = spot

print(n, m, k)
for line in islands + palms:
    print(*line)
