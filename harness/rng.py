"""Randomness that gives the same values on every machine and Python version."""

import _random
import random
from collections.abc import MutableSequence, Sequence
from typing import Any, TypeVar

T = TypeVar("T")

_FLOAT_BITS = 53
"""The number of random bits in one `random()`."""
_NARROW = 1 << 32
"""Up to this span, `randint` scales one float. A wider span is built from several."""


class Rng:
    """The source of every choice that a generator hook makes.

    Python promises a stable sequence only for `random.random()` under an integer seed, so every
    method here is built on that alone. Stored corpora depend on these exact formulas.
    """

    __slots__ = ("random",)

    def __init__(self, seed: int) -> None:
        # For an integer, the C class gives the same values as its wrapper, and starts sooner.
        generator_class = _random.Random if type(seed) is int else random.Random
        self.random = generator_class(seed).random

    def randint(self, low: int, high: int) -> int:
        """An integer from `low` to `high`, both included."""
        span = high - low + 1
        if 0 < span <= _NARROW:
            return low + int(self.random() * span)
        if span <= 0:
            raise ValueError(f"randint({low}, {high}): the range is empty")
        # Drawing over 53 bits more than the span has makes the modulo's bias negligible.
        bits = 0
        for _ in range(span.bit_length() // _FLOAT_BITS + 2):
            bits = bits << _FLOAT_BITS | int(self.random() * (1 << _FLOAT_BITS))
        return low + bits % span

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def choice(self, items: Sequence[T]) -> T:
        return items[int(self.random() * len(items))]

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        """`count` items from distinct positions, in random order."""
        pool, draw = list(items), self.random
        if count > len(pool):
            raise ValueError(f"sample: cannot take {count} of {len(pool)} items")
        return [pool.pop(int(draw() * left)) for left in range(len(pool), len(pool) - count, -1)]

    def shuffle(self, items: MutableSequence[Any]) -> None:
        """Shuffles `items` in place, by Fisher–Yates."""
        draw = self.random
        for last in range(len(items) - 1, 0, -1):
            other = int(draw() * (last + 1))
            items[last], items[other] = items[other], items[last]
