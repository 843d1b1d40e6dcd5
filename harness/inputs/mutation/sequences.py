"""Edits of a list of numbers, which may be a column of text or a generator's choices."""

from collections.abc import Sequence
from itertools import cycle, islice, pairwise
from typing import TypeVar

from harness.rng import Rng

T = TypeVar("T")


def nearby(value: int, low: int, high: int, rng: Rng) -> int:
    """A bound, a neighbour, a double, a half or any other value from `low` to `high`."""
    options = (low, high, value + rng.choice((-3, -2, -1, 1, 2, 3)), 2 * value, value // 2)
    return min(high, max(low, rng.choice((*options, rng.randint(low, high)))))


def reshaped(values: Sequence[int], low: int, high: int, rng: Rng) -> list[int]:
    """As many values, with one of them changed, or with some or all of them in a pattern."""
    start, stop = 0, len(values)
    if rng.chance(0.5):
        start = rng.randint(0, stop - 1)
        stop = rng.choice((start + 1, rng.randint(start + 1, stop)))
    part, count = list(values[start:stop]), stop - start
    match rng.randint(0, 6) if count > 1 else 0:
        case 0:
            part = [nearby(rng.choice(values), low, high, rng)] * count
        case 1 | 2:
            part.sort(reverse=rng.chance(0.5))
        case 3 | 4:
            first = low + rng.randint(0, 1)
            part = [min(high, first + step) for step in range(count)][:: rng.choice((1, 1, -1))]
        case 5:
            part = repeated(part[: rng.randint(1, max(2, count // 4))], count)
        case _:
            rng.shuffle(part)
    return [*values[:start], *part, *values[stop:]]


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
        first = values[0] if step > 0 else values[-1] - step * (length - 1)
        return list(range(first, first + step * length, step))
    is_sorted = min(steps, default=0) >= 0 or max(steps) <= 0
    return stretched(values, length) if is_sorted else repeated(values, length)
