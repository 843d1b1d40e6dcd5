"""The two searches that all passes are made of: for parts to take away, and for a lower number."""

import math
from collections.abc import Callable

Attempt = bool | None
"""True: the candidate is the new best. False: it was run, in vain. None: it was not worth a run."""

_FEW = 16
_PATIENCE = 3
_PATIENCE_WITH_SINGLES = 24
_LONG = 200
_PATIENCE_WITH_LONG = 32
_MACHINE_BITS = 64
_MOST_EXACT_BITS = 160
"""Bisection takes a run for each bit."""
_MANY_DIGITS = 50


def take_chunks(count: Callable[[], int], take: Callable[[int, int], Attempt]) -> None:
    """Offer `take` ranges of `count()` things: long ones first, and each length from the end.

    A length is given up if its first few ranges make no sense, so a wrong guess costs little.
    In a long list it is also given up after many in vain, as that list is needed for its length.
    """
    for length in _lengths(count()):
        if length > 2:
            patience = _PATIENCE
        else:
            patience = _PATIENCE_WITH_SINGLES
        sensible = False
        stop, in_vain = count(), 0
        while stop > 0 and (sensible or patience):
            start = max(0, stop - length)
            outcome = take(start, stop)
            sensible |= outcome is not None
            patience -= 1
            in_vain = 0 if outcome else in_vain + 1
            if in_vain >= _PATIENCE_WITH_LONG and count() > _LONG:
                break
            # What belongs together, like a pair of brackets, need not begin at a round place.
            sliding = not outcome and start > 0 and length <= 3 and count() <= _FEW
            stop = min(stop - 1 if sliding else start, count())


def _lengths(count: int) -> list[int]:
    powers = [1 << bits for bits in range(max(1, (count - 1).bit_length()))]
    return sorted({*powers, *([3] if 3 < count <= _FEW else [])}, reverse=True)


def approach(value: int, goal: int, move: Callable[[int], Attempt], exactly: bool = True) -> None:
    """Move `value` as near to `goal` as `move` accepts; unless `exactly`, to within an eighth."""
    sign = 1 if value > goal else -1
    good = abs(value - goal)
    for distance in range(min(good, 3)):
        if move(goal + sign * distance):
            return
    if good.bit_length() > _MACHINE_BITS and abs(goal) < abs(value):
        good = abs(_cut_digits(value, abs(goal), move) - goal)
        exactly = exactly and good.bit_length() <= _MOST_EXACT_BITS
    bad = 2
    while good - bad > (1 if exactly else max(1, good // 8)):
        # The number of digits is settled first, as most numbers can be tiny.
        far_apart = good > 8 * bad
        middle = 1 << (good.bit_length() + bad.bit_length()) // 2 - 1 if far_apart else 0
        if far_apart:
            middle = max(middle, bad + 1)
        else:
            middle = (good + bad) // 2
        if move(goal + sign * middle):
            good = middle
        else:
            bad = middle


def _cut_digits(value: int, least: int, move: Callable[[int], Attempt]) -> int:
    """The value with as few digits as `move` accepts. Its size stays at `least` or above."""
    sign, size = (1 if value > 0 else -1), abs(value)

    def try_size(new: int) -> Attempt:
        nonlocal size
        outcome = move(sign * new) if least <= new <= size else None
        if outcome:
            size = new
        return outcome

    def take(start: int, stop: int) -> Attempt:
        digits = _count_digits(size)
        if digits > _MANY_DIGITS and (stop - start) * 8 < digits:
            return None  # It is needed for its length.
        before, after = size // 10 ** (digits - start), size % 10 ** (digits - stop)
        return try_size(before * 10 ** (digits - stop) + after)

    # Often only the length matters.
    zeros = _count_digits(size) - 1
    if size == 10**zeros or try_size(10**zeros):
        approach(zeros, 0, lambda fewer: try_size(10**fewer))
    else:
        take_chunks(lambda: _count_digits(size), take)
    return sign * size


def _count_digits(size: int) -> int:
    """Without `str`, which refuses a long number."""
    digits = int(size.bit_length() * math.log10(2))
    return max(1, digits + (size >= 10**digits))
