"""Prints one case. Keep most cases small: they run faster, and find most bugs."""

import random
import sys

random.seed(int(sys.argv[-1]))
count = random.randint(1, random.choice([5, 50]))
print(count)
print(*(random.randint(-100, 100) for _ in range(count)))
