"""Shapes of lists of numbers. Each returns `count` numbers, aiming at the range `low` to `high`."""

import math
import operator
from collections.abc import Callable
from functools import reduce
from itertools import accumulate, cycle, islice

from harness.inputs.dice import Dice, simplest, within
from harness.inputs.primes import is_prime
from harness.inputs.shapes.catalogue import Catalogue, Trait

MakeNumbers = Callable[[Dice, int, int, int], list[int]]
NUMBERS = Catalogue[MakeNumbers]("values")


def repeated(values: list[int], count: int) -> list[int]:
    return list(islice(cycle(values), count))


def spread(ranks: list[int], low: int, high: int) -> list[int]:
    """Maps ranks from 0 to `len(ranks) - 1` evenly onto the range from `low` to `high`."""
    last = max(1, len(ranks) - 1)
    return [low + rank * (high - low) // last for rank in ranks]


@NUMBERS.add("uniformly random", rank=0, weight=16)
def uniform(dice: Dice, count: int, low: int, high: int) -> list[int]:
    return dice.many(count, low, high)


@NUMBERS.add("all at the upper bound", rank=0)
def greatest(dice: Dice, count: int, low: int, high: int) -> list[int]:
    return [high] * count


@NUMBERS.add("all at the lower bound", rank=0)
def least(dice: Dice, count: int, low: int, high: int) -> list[int]:
    return [low] * count


@NUMBERS.add("rising", rank=1, weight=2, traits=Trait.ORDER)
def rising(dice: Dice, count: int, low: int, high: int) -> list[int]:
    if count > 100:
        return spread(list(range(count)), low, high)
    return sorted(dice.many(count, low, high))


@NUMBERS.add("falling", rank=1, weight=2, traits=Trait.ORDER)
def falling(dice: Dice, count: int, low: int, high: int) -> list[int]:
    return rising(dice, count, low, high)[::-1]


@NUMBERS.add("all equal", rank=3, traits=Trait.TIES)
def equal(dice: Dice, count: int, low: int, high: int) -> list[int]:
    return [dice.between(low, high)] * count


@NUMBERS.add("a few different values", rank=3, weight=3, traits=Trait.TIES | Trait.WIDE)
def few(dice: Dice, count: int, low: int, high: int) -> list[int]:
    return dice.choices(dice.many(dice.between(2, 4), low, high), count)


@NUMBERS.add("the two bounds, at random", rank=3, weight=2, traits=Trait.TIES)
def extremes(dice: Dice, count: int, low: int, high: int) -> list[int]:
    return dice.choices((low, high), count)


@NUMBERS.add("the two bounds in turn", rank=4, traits=Trait.TIES | Trait.ORDER | Trait.SEQUENCE)
def alternating(dice: Dice, count: int, low: int, high: int) -> list[int]:
    return repeated(dice.choice(([low, high], [high, low])), count)


@NUMBERS.add("just below the upper bound", rank=2, traits=Trait.SCALAR | Trait.WIDE)
def near_greatest(dice: Dice, count: int, low: int, high: int) -> list[int]:
    return dice.many(count, max(low, high - dice.log_scale(1, max(9, count))), high)


@NUMBERS.add("counting up to the upper bound", rank=2, weight=0, traits=Trait.WIDE)
def topmost(dice: Dice, count: int, low: int, high: int) -> list[int]:
    """Returns the `count` greatest values, or all `high` if the range is too small for that."""
    first = high - count + 1
    if first >= low:
        return list(range(first, high + 1))
    return [high] * count


@NUMBERS.add("close to zero", rank=2, traits=Trait.TIES | Trait.WIDE)
def small(dice: Dice, count: int, low: int, high: int) -> list[int]:
    middle, reach = simplest(low, high), dice.between(1, 9)
    return dice.many(count, *within(middle, reach, low, high))


@NUMBERS.add("in a narrow window", rank=0, weight=3)
def narrow(dice: Dice, count: int, low: int, high: int) -> list[int]:
    start = dice.between(low, high)
    return dice.many(count, start, min(high, start + dice.between(1, 2 * count + 1)))


@NUMBERS.add("of every magnitude", rank=4, weight=2, traits=Trait.SCALAR | Trait.WIDE)
def magnitudes(dice: Dice, count: int, low: int, high: int) -> list[int]:
    middle = simplest(low, high)
    # The sides of `middle` that have room, as (sign, greatest distance).
    sides = []
    if high > middle:
        sides.append((1, high - middle))
    if low < middle:
        sides.append((-1, middle - low))
    chosen = dice.choices(sides or [(0, 0)], count)
    return [middle + sign * dice.log_scale(0, reach) for sign, reach in chosen]


@NUMBERS.add("each a small step from the last", rank=4, weight=3, traits=Trait.SEQUENCE)
def walk(dice: Dice, count: int, low: int, high: int) -> list[int]:
    reach = dice.choice((1, 1, 2, 3, 6, max(1, (high - low) // (count + 1))))
    least_step, greatest_step = dice.choice(((-reach, reach), (1, reach), (-reach, -1)))
    steps = dice.many(count, least_step, greatest_step)
    path = list(accumulate(steps))
    start = dice.between(low - min(path, default=0), high - max(path, default=0))
    return [start + place for place in path]


@NUMBERS.add("rising, then falling", rank=3, traits=Trait.ORDER | Trait.SEQUENCE)
def peak(dice: Dice, count: int, low: int, high: int) -> list[int]:
    values = rising(dice, count, low, high)
    return values[::2] + values[1::2][::-1]


@NUMBERS.add("falling, then rising", rank=4, traits=Trait.ORDER | Trait.SEQUENCE)
def valley(dice: Dice, count: int, low: int, high: int) -> list[int]:
    return [low + high - value for value in peak(dice, count, low, high)]


@NUMBERS.add(
    "a third at one bound, a third at the other, and the first again",
    rank=2,
    weight=0,
    traits=Trait.TIES | Trait.ORDER | Trait.SEQUENCE,
)
def thirds(dice: Dice, count: int, low: int, high: int) -> list[int]:
    """Maximises the triples of the form x y x, and the gap between long runs."""
    outer = [low] * (count // 3)
    return outer + [high] * (count - 2 * len(outer)) + outer


@NUMBERS.add("rising again and again", rank=5, traits=Trait.ORDER | Trait.SEQUENCE)
def sawtooth(dice: Dice, count: int, low: int, high: int) -> list[int]:
    return repeated(rising(dice, max(2, math.isqrt(count)), low, high), count)


@NUMBERS.add("sorted but for a few swaps", rank=5, traits=Trait.ORDER | Trait.SEQUENCE)
def nearly_sorted(dice: Dice, count: int, low: int, high: int) -> list[int]:
    values = rising(dice, count, low, high)
    if not count:
        return values
    for _ in range(1 + count // 1000):
        a, b = dice.many(2, 0, count - 1)
        values[a], values[b] = values[b], values[a]
    return values


@NUMBERS.add("all at one bound but one", rank=4, weight=2, traits=Trait.TIES)
def outlier(dice: Dice, count: int, low: int, high: int) -> list[int]:
    usual_value, outlier_value = dice.choice(((low, high), (high, low), (low, high)))
    at = dice.choice((0, count - 1, dice.between(0, count - 1)))
    return [outlier_value if place == at else usual_value for place in range(count)]


def _with_sum(values: list[int], total: int, low: int, high: int) -> list[int]:
    """Adjusts the values to add up to `total`, changing as few of the last ones as it can."""
    missing = total - sum(values)
    for at in reversed(range(len(values))):
        change = max(low - values[at], min(high - values[at], missing))
        values[at] += change
        missing -= change
        if not missing:
            break
    return values


def _with_whole_mean(values: list[int], low: int, high: int) -> list[int]:
    """Adjusts the values so that their mean is whole and their sum is even.

    Without such a sum, many programs answer "impossible" at once and do no work.
    """
    count = len(values)
    mean = sum(values) // max(1, count)
    if count * mean % 2:
        mean += 1
    return _with_sum(values, count * mean, low, high)


@NUMBERS.add("random, with a whole mean and an even sum", rank=1, weight=2, traits=Trait.SEQUENCE)
def whole_mean(dice: Dice, count: int, low: int, high: int) -> list[int]:
    return _with_whole_mean(uniform(dice, count, low, high), low, high)


@NUMBERS.add("the two bounds, with a whole mean and an even sum", rank=0, weight=2)
def extremes_with_whole_mean(dice: Dice, count: int, low: int, high: int) -> list[int]:
    return _with_whole_mean(extremes(dice, count, low, high), low, high)


@NUMBERS.add(
    "random, with a sum or else an exclusive or of 0", rank=3, traits=Trait.WIDE | Trait.SEQUENCE
)
def cancelling(dice: Dice, count: int, low: int, high: int) -> list[int]:
    if low < 0 < high:
        return _with_sum(dice.many(count, max(low, -high), min(high, -low)), 0, low, high)
    # Stay below a power of two, so that the exclusive or does not pass `high`.
    all_ones = (1 << (max(1, high + 1).bit_length() - 1)) - 1
    values = dice.many(count, low, max(low, min(high, all_ones)))
    return [*values[:-1], reduce(operator.xor, values[:-1], 0)][:count]


def _counting(count: int, low: int, high: int) -> list[int]:
    """Returns 1, 2, 3 and so on, moved into the range, and starting over after `high`."""
    first = max(low, min(1, high))
    return [first + at % (high - first + 1) for at in range(count)]


@NUMBERS.add("1 1 2 2 3 3 and so on", rank=2, traits=Trait.TIES | Trait.SEQUENCE)
def each_twice(dice: Dice, count: int, low: int, high: int) -> list[int]:
    return [value for value in _counting(count, low, high) for _ in range(2)][:count]


@NUMBERS.add(
    "1 2 3 and so on, and back again", rank=3, traits=Trait.TIES | Trait.ORDER | Trait.SEQUENCE
)
def there_and_back(dice: Dice, count: int, low: int, high: int) -> list[int]:
    half = _counting((count + 1) // 2, low, high)
    return half + half[: count // 2][::-1]


@NUMBERS.add(
    "random, with each value twice", rank=4, traits=Trait.TIES | Trait.WIDE | Trait.SEQUENCE
)
def in_pairs(dice: Dice, count: int, low: int, high: int) -> list[int]:
    values = (dice.many((count + 1) // 2, low, high) * 2)[:count]
    dice.shuffle(values)
    return values


@NUMBERS.add(
    "a parabola, so that points on it are in convex position",
    rank=5,
    weight=0,
    traits=Trait.GEOMETRY,
)
def convex(dice: Dice, count: int, low: int, high: int) -> list[int]:
    last = max(1, count - 1)
    return [low + (2 * at - last) ** 2 * (high - low) // last**2 for at in range(count)]


@NUMBERS.add("the largest primes", rank=3, traits=Trait.SCALAR | Trait.WIDE | Trait.DIVISORS)
def primes(dice: Dice, count: int, low: int, high: int) -> list[int]:
    """Repeats up to 50 primes from the top 5,000 values, or `high` if none is found."""
    if high < 1 << 128:
        candidates = range(high, max(low, high - 5000, 2) - 1, -1)
    else:
        candidates = range(0)
    found = list(islice(filter(is_prime, candidates), min(count, 50)))
    return repeated(found or [high], count)


@NUMBERS.add("with very many divisors", rank=4, traits=Trait.SCALAR | Trait.WIDE | Trait.DIVISORS)
def composite(dice: Dice, count: int, low: int, high: int) -> list[int]:
    """Builds one number greedily, by the prime that adds the most divisors for its size."""
    value = 1
    powers = dict.fromkeys(filter(is_prime, range(60)), 0)
    while value < 1 << 128:
        affordable_primes = [p for p in powers if value * p <= high]
        if not affordable_primes:
            break
        # Raising an exponent e by one multiplies the number of divisors by 1 + 1 / (e + 1).
        best = max(affordable_primes, key=lambda p: math.log(1 + 1 / (powers[p] + 1)) / math.log(p))
        value *= best
        powers[best] += 1
    return [value] * count


@NUMBERS.add(
    "squares of large primes", rank=5, weight=0, traits=Trait.SCALAR | Trait.WIDE | Trait.DIVISORS
)
def prime_squares(dice: Dice, count: int, low: int, high: int) -> list[int]:
    return [root * root for root in primes(dice, count, 0, math.isqrt(max(0, high)))]


@NUMBERS.add(
    "neighbouring Fibonacci numbers",
    rank=5,
    weight=0,
    traits=Trait.SCALAR | Trait.WIDE | Trait.DIVISORS,
)
def fibonacci(dice: Dice, count: int, low: int, high: int) -> list[int]:
    a, b = 1, 1
    while a + b <= min(high, 1 << 4000):
        a, b = b, a + b
    return repeated([b, a], count)


@NUMBERS.add("powers of two, and one less", rank=4, traits=Trait.SCALAR | Trait.WIDE)
def powers_of_two(dice: Dice, count: int, low: int, high: int) -> list[int]:
    top = max(1, high).bit_length() - 1
    exponents = dice.many(count, dice.choice((0, top)), top)
    powers = [1 << exponent for exponent in exponents]
    return [power - 1 if dice.random() < 0.5 else power for power in powers]


@NUMBERS.add("at corners", rank=0, weight=0)
def corners(dice: Dice, count: int, low: int, high: int) -> list[int]:
    """Draws from bounds, zero, round numbers, the limits of machine types, and their neighbours."""
    reach = max(abs(low), abs(high), 1)

    def corner() -> int:
        # Six picks in ten come from the range itself, and the other four are round numbers.
        pick = dice.between(0, 9)
        if pick < 6:
            value = (low, low, high, high, simplest(low, high), (low + high) // 2)[pick]
        else:
            bits = dice.between(0, reach.bit_length())
            root = dice.log_scale(1, math.isqrt(min(reach, 1 << 256)))
            limit = 1 << dice.choice((7, 8, 15, 16, 24, 31, 31, 32, 32, 53, 63, 64))
            digits = bits * 3 // 10  # A bit is worth about 0.3 decimal digits.
            value = (1 << bits, 10**digits, root * root, limit)[pick - 6]
            if low < 0 and dice.random() < 0.4:
                value = -value
        value += dice.choice((0, 0, 0, -1, 1))
        if low <= value <= high:
            return value
        return dice.choice((low, high))

    pool = [corner() for _ in range(min(count, dice.between(1, 4)))]
    if len(pool) == count:
        return pool
    return dice.choices(pool, count)
