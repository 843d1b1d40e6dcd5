"""Shapes of strings and grids, as numbers from 0 to `alphabet_size - 1` that stand for letters.

`1 % alphabet_size` is the second letter, or the first if there is only one. A grid is returned as
one flat list, row by row.
"""

from collections.abc import Callable
from itertools import cycle, islice

from harness.inputs.dice import Dice
from harness.inputs.shapes.catalogue import Catalogue

MakeString = Callable[[Dice, int, int], list[int]]
MakeGrid = Callable[[Dice, int, int, int], list[int]]
STRINGS = Catalogue[MakeString]("strings")
GRIDS = Catalogue[MakeGrid]("grid")


@STRINGS.add("uniformly random", rank=0, weight=10)
def uniform(dice: Dice, length: int, alphabet_size: int) -> list[int]:
    return dice.many(length, 0, alphabet_size - 1)


@STRINGS.add("mostly one letter", rank=3, weight=4)
def skewed(dice: Dice, length: int, alphabet_size: int) -> list[int]:
    letter = dice.choice((0, dice.between(0, alphabet_size - 1)))
    usual = [letter] * alphabet_size * dice.log_scale(1, 12)
    return dice.choices([*usual, *range(alphabet_size)], length)


@STRINGS.add("one letter", rank=0)
def one_letter(dice: Dice, length: int, alphabet_size: int) -> list[int]:
    return [dice.between(0, alphabet_size - 1)] * length


@STRINGS.add("two letters at random", rank=2)
def two_letters(dice: Dice, length: int, alphabet_size: int) -> list[int]:
    return dice.many(length, 0, min(1, alphabet_size - 1))


@STRINGS.add("one letter, and another at the end", rank=1)
def odd_last(dice: Dice, length: int, alphabet_size: int) -> list[int]:
    return ([0] * (length - 1) + [1 % alphabet_size])[:length]


@STRINGS.add("one letter, and another at the start", rank=3)
def odd_first(dice: Dice, length: int, alphabet_size: int) -> list[int]:
    return odd_last(dice, length, alphabet_size)[::-1]


@STRINGS.add("the letters in turn", rank=2)
def in_turn(dice: Dice, length: int, alphabet_size: int) -> list[int]:
    return list(islice(cycle(range(alphabet_size)), length))


@STRINGS.add("a short word over and over", rank=3, weight=2)
def periodic(dice: Dice, length: int, alphabet_size: int) -> list[int]:
    word = uniform(dice, dice.log_scale(2, 2 + length // 3), alphabet_size)
    return list(islice(cycle(word), length))


@STRINGS.add("one block for each letter", rank=2, weight=2)
def blocks(dice: Dice, length: int, alphabet_size: int) -> list[int]:
    return [place * alphabet_size // length for place in range(length)]


@STRINGS.add("one block for each letter, the last letter first", rank=3)
def blocks_reversed(dice: Dice, length: int, alphabet_size: int) -> list[int]:
    return blocks(dice, length, alphabet_size)[::-1]


@STRINGS.add("runs of equal letters", rank=4, weight=2)
def runs(dice: Dice, length: int, alphabet_size: int) -> list[int]:
    letters: list[int] = []
    while len(letters) < length:
        letters += [dice.between(0, alphabet_size - 1)] * dice.log_scale(1, 1 + length // 3)
    return letters[:length]


@STRINGS.add("a palindrome", rank=3, weight=2)
def palindrome(dice: Dice, length: int, alphabet_size: int) -> list[int]:
    half = uniform(dice, (length + 1) // 2, alphabet_size)
    return half + half[: length // 2][::-1]


@STRINGS.add("letters that pair up like brackets", rank=4, weight=2)
def balanced(dice: Dice, length: int, alphabet_size: int) -> list[int]:
    letters = []
    # An even letter opens a bracket, and the next letter of the alphabet closes it.
    closers: list[int] = []  # The stack of closing letters that are still owed.
    for letters_left in range(length, 0, -1):
        if closers and (len(closers) >= letters_left or dice.random() < 0.5):
            letters.append(closers.pop())
        else:
            letters.append(2 * dice.between(0, alphabet_size // 2 - 1))
            closers.append((letters[-1] + 1) % alphabet_size)
    return letters


@STRINGS.add("abacabadabacaba", rank=4)
def abacaba(dice: Dice, length: int, alphabet_size: int) -> list[int]:
    # The letter is the number of trailing zero bits of its place.
    return [min(alphabet_size, (place & -place).bit_length()) - 1 for place in range(1, length + 1)]


@STRINGS.add("a Fibonacci word", rank=4)
def fibonacci(dice: Dice, length: int, alphabet_size: int) -> list[int]:
    before, word = [0], [0, 1 % alphabet_size]
    while len(word) < length:
        before, word = word, word + before
    return word[:length]


@STRINGS.add("the Thue-Morse word, whose halves collide modulo 2^64", rank=2)
def thue_morse(dice: Dice, length: int, alphabet_size: int) -> list[int]:
    return [place.bit_count() % min(2, alphabet_size) for place in range(length)]


def _as_letters(dice: Dice, cells: list[int], alphabet_size: int) -> list[int]:
    """Turns cells of 0 (floor) and 1 (wall) into letters.

    A spec does not say which letter is the wall. It is usually the second, but both are tried.
    """
    if dice.random() < 0.7:
        floor, wall = (0, 1 % alphabet_size)
    else:
        floor, wall = (1 % alphabet_size, 0)
    return [wall if cell else floor for cell in cells]


@GRIDS.add("scattered letters", rank=2, weight=8)
def scattered(dice: Dice, height: int, width: int, alphabet_size: int) -> list[int]:
    return skewed(dice, height * width, alphabet_size)


@GRIDS.add("uniformly random", rank=0, weight=4)
def noise(dice: Dice, height: int, width: int, alphabet_size: int) -> list[int]:
    return uniform(dice, height * width, alphabet_size)


@GRIDS.add("a checkerboard", rank=2)
def checkerboard(dice: Dice, height: int, width: int, alphabet_size: int) -> list[int]:
    cells = [(y + x) % 2 for y in range(height) for x in range(width)]
    return _as_letters(dice, cells, alphabet_size)


@GRIDS.add("one corridor that winds to and fro", rank=1)
def serpentine(dice: Dice, height: int, width: int, alphabet_size: int) -> list[int]:
    # Odd rows are walls, with a gap at the right end and the left end in turn.
    gaps = (None, width - 1, None, 0)
    cells = [0 if x == gaps[y % 4] else y % 2 for y in range(height) for x in range(width)]
    return _as_letters(dice, cells, alphabet_size)


@GRIDS.add("one corridor that winds inwards", rank=3)
def spiral(dice: Dice, height: int, width: int, alphabet_size: int) -> list[int]:
    def is_wall(y: int, x: int) -> int:
        ring = min(y, x, height - 1 - y, width - 1 - x)
        if x == ring and y == x + 1:
            ring += 1  # Flipping this cell opens each ring into the next.
        return ring % 2

    cells = [is_wall(y, x) for y in range(height) for x in range(width)]
    return _as_letters(dice, cells, alphabet_size)


@GRIDS.add("rings within rings", rank=4)
def rings(dice: Dice, height: int, width: int, alphabet_size: int) -> list[int]:
    depths = (min(y, x, height - 1 - y, width - 1 - x) for y in range(height) for x in range(width))
    return _as_letters(dice, [depth % 2 for depth in depths], alphabet_size)


@GRIDS.add("a few rectangles", rank=4, weight=3)
def rectangles(dice: Dice, height: int, width: int, alphabet_size: int) -> list[int]:
    cells = [0] * (height * width)
    if not cells:
        return cells
    for _ in range(dice.between(1, 6)):
        top, bottom = sorted(dice.many(2, 0, height - 1))
        left, right = sorted(dice.many(2, 0, width - 1))
        row = [dice.between(0, alphabet_size - 1)] * (right - left + 1)
        for y in range(top, bottom + 1):
            cells[y * width + left : y * width + right + 1] = row
    return cells
