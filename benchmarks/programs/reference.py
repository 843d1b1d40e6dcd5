"""A reference that widens the set of reached cells. It prints 0 if cell 100 is out of reach."""

import sys

numbers = [int(word) for word in sys.stdin.read().split()]
jumps = {numbers[index]: numbers[index + 1] for index in range(2, len(numbers), 2)}
reached, newest, rolls = {1}, {1}, 0
while newest and 100 not in reached:
    landings = {cell + die for cell in newest for die in range(1, 7) if cell + die <= 100}
    newest = {jumps.get(cell, cell) for cell in landings} - reached
    reached |= newest
    rolls += 1
print(rolls if newest else 0)
