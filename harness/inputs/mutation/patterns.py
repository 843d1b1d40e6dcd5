"""Ways to change the length of a list while keeping its pattern."""

from collections.abc import Sequence
from itertools import cycle, islice, pairwise
from typing import TypeVar

T = TypeVar("T")


def repeated(items: Sequence[T], length: int) -> list[T]:
    return list(islice(cycle(items), length))


def stretched(values: Sequence[int], length: int) -> list[int]:
    """Resamples the values at another length, by linear interpolation."""
    gaps = max(1, length - 1)
    last = len(values) - 1
    positions = (divmod(index * last, gaps) for index in range(length))
    return [
        values[at] + (values[min(last, at + 1)] - values[at]) * fraction // gaps
        for at, fraction in positions
    ]


def magnified(values: Sequence[int], length: int) -> list[int]:
    """Like `stretched`, but scales the values up too, so that different ones have room between."""
    factor = -(-length // len(values))  # Rounded up.
    return stretched([factor * value for value in values], length)


def continued(values: Sequence[int], length: int) -> list[int]:
    """Extends an arithmetic progression, stretches a sorted list, and repeats any other.

    A falling progression keeps its last value, not its first.
    """
    steps = {after - before for before, after in pairwise(values)}
    step = min(steps, default=0)
    if len(steps) == 1 and step and len(values) > 2:
        if step > 0:
            first = values[0]
        else:
            first = values[-1] - step * (length - 1)
        return list(range(first, first + step * length, step))

    is_sorted = min(steps, default=0) >= 0 or max(steps) <= 0
    if is_sorted:
        return stretched(values, length)
    return repeated(values, length)
