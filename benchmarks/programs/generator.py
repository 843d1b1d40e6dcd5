"""A uniform board, from the seed in the first argument if there is one."""

import random
import sys

if len(sys.argv) > 1:
    random.seed(int(sys.argv[1]))
ladders, snakes = random.randint(1, 15), random.randint(1, 15)
cells = random.sample(range(2, 100), 2 * (ladders + snakes))
print(ladders, snakes)
for index in range(ladders + snakes):
    print(*sorted(cells[2 * index : 2 * index + 2], reverse=index >= ladders))
