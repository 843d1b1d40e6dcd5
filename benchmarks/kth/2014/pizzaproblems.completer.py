"""Plants a pizza that grants just two thirds of each friend's wishes."""

import math
import random
from itertools import product
from string import ascii_lowercase

lengths = [int(input().split()[0]) for _ in range(int(input()))]
names = ["".join(pair) for pair in product(ascii_lowercase, repeat=2)]
toppings = names[: random.randint(max(lengths), 250)]
signs = {name: random.sample("+-", 2) for name in toppings}
print(len(lengths))
for length in lengths:
    granted = math.ceil(2 * length / 3)
    named = random.sample(toppings, length)
    wishes = [signs[name][place >= granted] + name for place, name in enumerate(named)]
    print(length, *random.sample(wishes, length))
