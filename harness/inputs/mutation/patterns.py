"""Ways to keep the pattern of a list at another length."""

from collections.abc import Sequence
from itertools import cycle, islice, pairwise
from typing import TypeVar

T = TypeVar("T")


def repeated(items: Sequence[T], length: int) -> list[T]:
    return list(islice(cycle(items), length))


def stretched(values: Sequence[int], length: int) -> list[int]:
    """The same ups and downs over another length, with new values between the old ones."""
    gaps, last = max(1, length - 1), len(values) - 1
    places = (divmod(index * last, gaps) for index in range(length))
    return [
        values[at] + (values[min(last, at + 1)] - values[at]) * part // gaps for at, part in places
    ]


def magnified(values: Sequence[int], length: int) -> list[int]:
    """Stretched, with the values as much larger, so that those that differ have room between."""
    factor = -(-length // len(values))
    return stretched([factor * value for value in values], length)


def continued(values: Sequence[int], length: int) -> list[int]:
    """The same pattern at another length. A falling progression keeps its end, not its start."""
    steps = {after - before for before, after in pairwise(values)}
    if len(steps) == 1 and (step := min(steps)) and len(values) > 2:
        if step > 0:
            first = values[0]
        else:
            first = values[-1] - step * (length - 1)
        return list(range(first, first + step * length, step))
    is_sorted = min(steps, default=0) >= 0 or max(steps) <= 0
    if is_sorted:
        return stretched(values, length)
    return repeated(values, length)
