"""Shapes for sizes, indices, and the rows that a copy takes. They are never drawn at random."""

import math

from harness.inputs.dice import Dice
from harness.inputs.shapes.numbers import NUMBERS


@NUMBERS.add("often at the upper bound, and seldom small", rank=0, weight=0)
def mostly_large(dice: Dice, count: int, low: int, high: int) -> list[int]:
    sizes = [high] * count
    for at in range(count):
        if dice.random() > 0.3:
            # A power below 1 skews the fraction upwards. It is applied in 1,024ths, so that a huge
            # range never becomes a float.
            sizes[at] = low + (high - low + 1) * math.floor(dice.random() ** 0.6 * 1024) // 1024
    return sizes


@NUMBERS.add("the lower bound, or one more", rank=0, weight=0)
def near_least(dice: Dice, count: int, low: int, high: int) -> list[int]:
    return dice.many(count, low, min(high, low + 1))


@NUMBERS.add("about half of the upper bound, as when two share a deck", rank=0, weight=0)
def about_half(dice: Dice, count: int, low: int, high: int) -> list[int]:
    return [high // 2 + offset for offset in dice.choices((0, 0, 0, 1, -1), count)]


@NUMBERS.add("the upper bound, and then all at the lower one", rank=0, weight=0)
def first_greatest(dice: Dice, count: int, low: int, high: int) -> list[int]:
    return [high] + [low] * (count - 1)


@NUMBERS.add("halfway between the bounds", rank=0, weight=0)
def middle(dice: Dice, count: int, low: int, high: int) -> list[int]:
    return [(low + high) // 2] * count


@NUMBERS.add("counting up, but for one value in half of the lists", rank=0, weight=0)
def consecutive(dice: Dice, count: int, low: int, high: int) -> list[int]:
    if count > high - low:
        values = (list(range(low, high + 1)) * (count // (high - low + 1) + 1))[:count]
    else:
        start = dice.between(low, high - count + 1)
        values = list(range(start, start + count))
    if dice.random() < 0.5:
        values[dice.between(0, count - 1)] = dice.between(low, high)
    return values


@NUMBERS.add("consecutive values, shuffled", rank=0, weight=0)
def permuted(dice: Dice, count: int, low: int, high: int) -> list[int]:
    values = consecutive(dice, count, low, high)
    dice.shuffle(values)
    return values


@NUMBERS.add("1, 2, 3 and so on, as far as the upper bound", rank=0, weight=0)
def staircase(dice: Dice, count: int, low: int, high: int) -> list[int]:
    return [min(high, max(1, low) + step) for step in range(count)]


@NUMBERS.add("the first or the last place of either half", rank=0, weight=0)
def halves(dice: Dice, count: int, low: int, high: int) -> list[int]:
    middle = (low + high) // 2
    return dice.choices((low, middle, min(high, middle + 1), high), count)
