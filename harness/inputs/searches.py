"""The two searches that all passes are made of: for parts to take away, and for a lower number."""

from collections.abc import Callable

Attempt = bool | None
"""True: the candidate is the new best. False: it was run, in vain. None: it was not worth a run."""

_FEW = 16
_PATIENCE = 3
_PATIENCE_WITH_SINGLES = 24


def take_chunks(count: Callable[[], int], take: Callable[[int, int], Attempt]) -> None:
    """Offer `take` ranges of `count()` things: long ones first, and each length from the end.

    A length is given up if its first few ranges make no sense, so a wrong guess costs little.
    """
    for length in _lengths(count()):
        patience = _PATIENCE if length > 2 else _PATIENCE_WITH_SINGLES
        sensible = False
        stop = count()
        while stop > 0 and (sensible or patience):
            start = max(0, stop - length)
            outcome = take(start, stop)
            sensible |= outcome is not None
            patience -= 1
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
    bad = 2
    while good - bad > (1 if exactly else max(1, good // 8)):
        # The number of digits is settled first, as most numbers can be tiny.
        far_apart = good > 8 * bad
        middle = 1 << (good.bit_length() + bad.bit_length()) // 2 - 1 if far_apart else 0
        middle = max(middle, bad + 1) if far_apart else (good + bad) // 2
        if move(goal + sign * middle):
            good = middle
        else:
            bad = middle
