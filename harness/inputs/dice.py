"""A seeded random number generator, tuned for drawing whole columns of values quickly."""

import _random
from array import array
from collections.abc import Callable, Sequence
from itertools import repeat
from math import floor, isqrt
from random import Random
from struct import Struct
from typing import Any, TypeVar

T = TypeVar("T")
HashSteps = Sequence[int] | Callable[[], Sequence[int]]
"""The bucket counts of this machine's `unordered_map`, or a function that finds them on demand."""
_FLOAT_SPAN_LIMIT = 1 << 44
"""Narrower ranges are drawn by scaling a 53-bit float, whose nine spare bits keep the bias small.

Wider ones use random bits.
"""
_LONGEST_EXACT_SHUFFLE = 1500
"""Lists longer than this get the quick, approximate shuffle of `Dice.permuted`."""
_INT_LIMIT = 1 << 31
"""`Dice._in_lanes` can only draw values that fit in a signed 32-bit integer."""
_LANES = 64
"""How many values `Dice._in_lanes` draws with one multiplication."""
_ONE_IN_EACH_LANE = sum(1 << 64 * lane for lane in range(_LANES))
"""Multiplying a value by this copies it into every 64-bit lane."""
_LOWER_HALVES = _ONE_IN_EACH_LANE * (2**32 - 1)
"""A mask of the lower 32 bits of every lane."""
_UPPER_HALVES = Struct("<" + "4xi" * _LANES)
"""Unpacks the upper 32 bits of every lane, as signed integers."""

DEFAULT_HASH_STEPS = (
    *(13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933),
    *(351061, 712697, 1447153),
)
"""The bucket counts that `unordered_map` goes through with g++ 12."""


class Dice:
    """The source of every random choice in one case.

    It rounds with `floor`, which takes half as long as `int`.
    """

    __slots__ = ("_bits", "_hash_steps", "random")

    def __init__(self, seed: int | str, hash_steps: HashSteps = ()) -> None:
        # For an integer, the C class gives the same values as its wrapper, and starts sooner.
        if type(seed) is int:
            source = _random.Random(seed)
        else:
            source = Random(seed)
        self.random, self._bits = source.random, source.getrandbits
        self._hash_steps = hash_steps

    @property
    def hash_steps(self) -> Sequence[int]:
        """The bucket counts that anti-hash shapes aim at: this machine's, or else the default."""
        steps = self._hash_steps
        return (steps() if callable(steps) else steps) or DEFAULT_HASH_STEPS

    def split(self) -> "Dice":
        """Returns an independent generator, seeded from this one."""
        return Dice(self._bits(64), self._hash_steps)

    def between(self, low: int, high: int) -> int:
        """Returns a uniform integer from `low` to `high` inclusive, or `low` if there is none."""
        span = high - low + 1
        if span < _FLOAT_SPAN_LIMIT:
            if span > 0:
                return low + floor(self.random() * span)
            return low
        # Eight spare bits keep the modulo bias small.
        return low + self._bits(span.bit_length() + 8) % span

    def many(self, count: int, low: int, high: int) -> list[int]:
        """Returns `count` uniform integers from `low` to `high` inclusive."""
        span = high - low + 1
        if span <= 1:
            return [low] * count
        if count > _LANES:
            if low >= 0 and high < 256:
                return self._bytes(count, low, high)
            if low >= -_INT_LIMIT and high < _INT_LIMIT:
                return self._in_lanes(count, low, span)

        values = []
        if span < _FLOAT_SPAN_LIMIT:
            random, width = self.random, float(span)
            for _ in repeat(None, count):
                values.append(low + floor(random() * width))
        else:
            bits, length = self._bits, span.bit_length() + 8
            for _ in repeat(None, count):
                values.append(low + bits(length) % span)
        return values

    def _in_lanes(self, count: int, low: int, span: int) -> list[int]:
        """Scales many random numbers with one multiplication, in half the time of a loop.

        A long integer holds them in lanes of 64 bits. The lower half of a lane is a random
        fraction, so multiplying it by `span` leaves a number below `span` in the upper half.
        """
        # `low` in two's complement, in the upper half of every lane.
        lows = _ONE_IN_EACH_LANE * ((low % 2**32) << 32)
        values: list[int] = []
        while len(values) < count:
            lanes = (self._bits(64 * _LANES) & _LOWER_HALVES) * span + lows
            # Adding a negative `low` may carry into one more byte.
            values += _UPPER_HALVES.unpack_from(lanes.to_bytes(8 * _LANES + 1, "little"))
        del values[count:]
        return values

    def _bytes(self, count: int, low: int, high: int) -> list[int]:
        """Draws values below 256 by translating random bytes.

        Bytes that would bias the result towards the first values are rejected and drawn again.
        """
        whole_rounds = bytes(range(low, high + 1)) * (256 // (high - low + 1))
        table = whole_rounds.ljust(256)
        rejected = bytes(range(len(whole_rounds), 256))
        drawn = b""
        while (missing := count - len(drawn)) > 0:
            drawn += self._bits(8 * missing).to_bytes(missing).translate(table, rejected)
        return list(drawn)

    def log_scale(self, low: int, high: int) -> int:
        """Returns a log-uniform integer: each bit length of `value - low` is equally likely."""
        if high <= low:
            return high
        reach = 1 << floor(self.random() * ((high - low).bit_length() + 1))
        last = low + reach - 1
        if last > high:
            last = high
        return self.between(low + reach // 2, last)

    def choice(self, items: Sequence[T]) -> T:
        return items[floor(self.random() * len(items))]

    def choices(self, items: Sequence[T], count: int) -> list[T]:
        return [items[place] for place in self.many(count, 0, len(items) - 1)]

    def shuffle(self, items: list[Any]) -> None:
        """Shuffles in place: by Fisher–Yates, or for a long list by `permuted`."""
        if len(items) > _LONGEST_EXACT_SHUFFLE:
            # Permute indices, not the objects, which would each be fetched from memory many times.
            items[:] = [items[place] for place in self.permuted(range(len(items)))]
            return
        random = self.random
        for last in range(len(items) - 1, 0, -1):
            other = floor(random() * (last + 1))
            items[last], items[other] = items[other], items[last]

    def permuted(self, numbers: range) -> Sequence[int]:
        """Returns the numbers in a random order.

        A long range is dealt into about √n piles, which are stacked in a random order, three times
        over. That is not uniform, but it is many times quicker than Fisher–Yates.
        """
        if len(numbers) <= _LONGEST_EXACT_SHUFFLE:
            shuffled = list(numbers)
            self.shuffle(shuffled)
            return shuffled

        order = array("l", numbers)
        for _ in range(3):
            piles = self.between(1, 3) * isqrt(len(order)) + self.between(0, 50)
            order = array("l", b"".join([order[at::piles] for at in self.permuted(range(piles))]))
        return order


def simplest(low: int, high: int) -> int:
    """Returns the value from `low` to `high` that is nearest to 0."""
    if low > 0:
        return low
    if high < 0:
        return high
    return 0


def within(middle: int, reach: int, low: int, high: int) -> tuple[int, int]:
    """Returns the (low, high) range cut down to the values at most `reach` from `middle`."""
    if low < middle - reach:
        low = middle - reach
    if high > middle + reach:
        high = middle + reach
    return low, high
