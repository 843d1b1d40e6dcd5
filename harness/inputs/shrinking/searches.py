"""The two searches that all shrinking passes are built from.

`take_chunks` removes ever smaller ranges of a list, as in delta debugging. `approach` lowers a
number by bisection.
"""

import math
from collections.abc import Callable

Attempt = bool | None
"""The result of trying a candidate.

True: it is the new best. False: it was run and did not fail. None: it was not worth a run.
"""

_SHORT_LIST = 16
"""A list of up to this length also gets chunks of 3, and chunks at every offset."""
_PATIENCE = 3
"""A chunk length is given up if this many first candidates were not worth a run."""
_PATIENCE_WITH_SINGLES = 24
"""The same limit, for chunks of one or two items."""
_LONG_LIST = 200
"""A list longer than this is subject to `_PATIENCE_WITH_LONG`."""
_PATIENCE_WITH_LONG = 32
"""In a long list, a chunk length is given up after this many misses in a row."""
_MACHINE_BITS = 64
"""A longer number has digits deleted before it is bisected."""
_MOST_EXACT_BITS = 160
"""A longer number is bisected only roughly, because exact bisection takes a run for each bit."""
_MANY_DIGITS = 50
"""From a number with more digits, only chunks of at least an eighth of them are deleted."""


def take_chunks(count: Callable[[], int], take: Callable[[int, int], Attempt]) -> None:
    """Calls `take(start, stop)` on chunks of `count()` items: longest first, and from the end.

    A chunk length is given up if its first few candidates are not worth a run, so a wrong guess
    about the structure costs little. In a long list it is also given up after many misses in a row,
    because the failure then probably depends on the list's length.
    """
    for length in _chunk_lengths(count()):
        if length > 2:
            patience = _PATIENCE
        else:
            patience = _PATIENCE_WITH_SINGLES
        any_was_run = False
        misses = 0
        stop = count()
        while stop > 0 and (any_was_run or patience):
            start = max(0, stop - length)
            outcome = take(start, stop)
            if outcome is not None:
                any_was_run = True
            patience -= 1
            if outcome:
                misses = 0
            else:
                misses += 1
            if misses >= _PATIENCE_WITH_LONG and count() > _LONG_LIST:
                break

            # Items that must go together, like a pair of brackets, can start at any offset. So in
            # a short list, a short chunk slides by one item.
            if not outcome and start > 0 and length <= 3 and count() <= _SHORT_LIST:
                stop = min(stop - 1, count())
            else:
                stop = min(start, count())


def _chunk_lengths(count: int) -> list[int]:
    """Returns the chunk lengths to try, longest first: powers of two, and 3 for a short list."""
    lengths = {1 << bits for bits in range(max(1, (count - 1).bit_length()))}
    if 3 < count <= _SHORT_LIST:
        lengths.add(3)
    return sorted(lengths, reverse=True)


def approach(value: int, goal: int, move: Callable[[int], Attempt], exactly: bool = True) -> None:
    """Bisects `value` towards `goal`, as far as `move` accepts.

    Unless `exactly`, it stops once it is within an eighth of the least distance.
    """
    sign = 1 if value > goal else -1
    # The goal and its next two values come first. Then it bisects on the distance from the goal.
    accepted_distance = abs(value - goal)
    for distance in range(min(accepted_distance, 3)):
        if move(goal + sign * distance):
            return

    if accepted_distance.bit_length() > _MACHINE_BITS and abs(goal) < abs(value):
        accepted_distance = abs(_cut_digits(value, abs(goal), move) - goal)
        exactly = exactly and accepted_distance.bit_length() <= _MOST_EXACT_BITS

    rejected_distance = 2  # The greatest of the three that were tried above.
    while accepted_distance - rejected_distance > 1:
        if not exactly and accepted_distance - rejected_distance <= accepted_distance // 8:
            break
        if accepted_distance > 8 * rejected_distance:
            # Bisect on the bit length first, because most numbers can be tiny.
            middle_bits = (accepted_distance.bit_length() + rejected_distance.bit_length()) // 2
            middle = max(1 << (middle_bits - 1), rejected_distance + 1)
        else:
            middle = (accepted_distance + rejected_distance) // 2
        if move(goal + sign * middle):
            accepted_distance = middle
        else:
            rejected_distance = middle


def _cut_digits(value: int, least: int, move: Callable[[int], Attempt]) -> int:
    """Returns the value with as few digits as `move` accepts, and no smaller than `least`."""
    sign = 1 if value > 0 else -1
    magnitude = abs(value)

    def try_magnitude(new: int) -> Attempt:
        nonlocal magnitude
        if not least <= new <= magnitude:
            return None
        outcome = move(sign * new)
        if outcome:
            magnitude = new
        return outcome

    def take(start: int, stop: int) -> Attempt:
        digits = _count_digits(magnitude)
        if digits > _MANY_DIGITS and (stop - start) * 8 < digits:
            return None  # No large chunk could go, so the failure probably needs the length.
        before = magnitude // 10 ** (digits - start)
        after = magnitude % 10 ** (digits - stop)
        return try_magnitude(before * 10 ** (digits - stop) + after)

    # Often only the length matters, so try a power of ten first.
    zeros = _count_digits(magnitude) - 1
    if magnitude == 10**zeros or try_magnitude(10**zeros):
        approach(zeros, 0, lambda fewer: try_magnitude(10**fewer))
    else:
        take_chunks(lambda: _count_digits(magnitude), take)
    return sign * magnitude


def _count_digits(magnitude: int) -> int:
    """Counts decimal digits without `str`, which refuses a very long number."""
    digits = int(magnitude.bit_length() * math.log10(2))
    if magnitude >= 10**digits:
        digits += 1
    return max(1, digits)
