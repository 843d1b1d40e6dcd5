"""Quick random draws, also of whole columns."""

import _random
from array import array
from collections.abc import Callable, Sequence
from itertools import repeat
from math import floor, isqrt
from random import Random
from typing import Any, TypeVar

T = TypeVar("T")
HashSteps = Sequence[int] | Callable[[], Sequence[int]]
"""This machine's bucket counts, if known, or what finds them out once they are needed."""
_NARROW = 1 << 44
_LONG = 5000
_MANY_BYTES = 150
"""From about so many, small values are drawn sooner all at once than one by one."""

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
        source = _random.Random(seed) if type(seed) is int else Random(seed)
        self.random, self._bits = source.random, source.getrandbits
        self._hash_steps = hash_steps

    @property
    def hash_steps(self) -> Sequence[int]:
        steps = self._hash_steps
        return (steps() if callable(steps) else steps) or DEFAULT_HASH_STEPS

    def between(self, low: int, high: int) -> int:
        span = high - low + 1
        if span < _NARROW:
            return low + floor(self.random() * span) if span > 0 else low
        return low + self._bits(span.bit_length() + 8) % span

    def many(self, count: int, low: int, high: int) -> list[int]:
        span = high - low + 1
        if not 0 < span < _NARROW:
            return self._wide(count, low, high)
        if count > _MANY_BYTES and 0 <= low <= high < 256:
            return self._bytes(count, low, high)
        random, width, values = self.random, float(span), []
        for _ in repeat(None, count):
            values.append(low + floor(random() * width))
        return values

    def _wide(self, count: int, low: int, high: int) -> list[int]:
        span, bits = high - low + 1, self._bits
        if span <= 0:
            return [low] * count
        length = span.bit_length() + 8
        return [low + bits(length) % span for _ in range(count)]

    def _bytes(self, count: int, low: int, high: int) -> list[int]:
        """Random bytes, translated. Those that would favour the first values are dropped."""
        whole_rounds = bytes(range(low, high + 1)) * (256 // (high - low + 1))
        table, unfair = whole_rounds.ljust(256), bytes(range(len(whole_rounds), 256))
        drawn = b""
        while (missing := count - len(drawn)) > 0:
            drawn += self._bits(8 * missing).to_bytes(missing).translate(table, unfair)
        return list(drawn)

    def log_scale(self, low: int, high: int) -> int:
        """Each length of the distance from `low`, in bits, is equally likely."""
        reach = 1 << self.between(0, max(0, high - low).bit_length())
        return self.between(min(high, low + reach // 2), min(high, low + reach - 1))

    def choice(self, items: Sequence[T]) -> T:
        return items[floor(self.random() * len(items))]

    def choices(self, items: Sequence[T], count: int) -> list[T]:
        return [items[place] for place in self.many(count, 0, len(items) - 1)]

    def shuffle(self, items: list[Any]) -> None:
        """A long list is dealt into piles a few times: not uniform, but many times quicker."""
        if len(items) > _LONG:
            # Places are dealt, not objects, which would each be fetched from memory many times.
            order = array("l", range(len(items)))
            for _ in range(3):
                piles = list(range(self.between(1, 3) * isqrt(len(items)) + self.between(0, 50)))
                self.shuffle(piles)
                order = array("l", b"".join([order[pile :: len(piles)] for pile in piles]))
            items[:] = [items[place] for place in order]
            return
        random = self.random
        for last in range(len(items) - 1, 0, -1):
            other = floor(random() * (last + 1))
            items[last], items[other] = items[other], items[last]


def simplest(low: int, high: int) -> int:
    """The value of a range that is nearest to 0."""
    return low if low > 0 else high if high < 0 else 0
