"""Searches for a smaller failing number where bisection cannot: if only multiples of 9 fail, say.

Each search takes a number's `value`, its `goal` (the simplest value allowed), and a `move` that
tries another value. The goal lies between 0 and the value. Each move may cost a run of the program,
which is why every search has a limit.
"""

from collections.abc import Callable, Iterable, Iterator

from harness.inputs.shrinking.searches import Attempt, approach

Move = Callable[[int], Attempt]

_NEAR_VALUES = 100
"""How many values next to the goal `to_a_near_value` tries."""
_MOST_EXHAUSTIVE_DISTANCE = 1024
"""The greatest distance from the goal at which `to_any_value` tries every value."""
_LONGEST_PERIOD = 32
"""How far below the value `down_a_period` looks for the next failure."""
_GREATEST_FACTOR = 10_000
"""Where trial division stops."""
_MOST_BITS = 128
"""Longer numbers are neither factored nor searched for a period."""


def to_a_part(value: int, goal: int, move: Move) -> None:
    """Tries the number's divisors and the prefixes and suffixes of its digits, recursively."""
    magnitude = abs(value)
    if magnitude.bit_length() > _MOST_BITS:
        return
    parts = set(_divisors(magnitude))
    for digits in range(1, len(str(magnitude))):
        prefix, suffix = divmod(magnitude, 10**digits)
        parts.update((prefix, suffix))
    if part := _move_to_first(sorted(parts), value, goal, move):
        to_a_part(part, goal, move)


def to_a_near_value(value: int, goal: int, move: Move) -> None:
    """Tries the values nearest to the goal in order, which finds any short period."""
    _move_to_first(range(abs(goal), abs(goal) + _NEAR_VALUES), value, goal, move)


def down_a_period(value: int, goal: int, move: Move) -> None:
    """Lowers a value whose failures recur periodically above some threshold.

    The gap to the next failure below gives the period. It then bisects on the number of periods.
    """
    sign = _sign(value)
    distance = abs(value - goal)
    if distance <= _NEAR_VALUES or distance.bit_length() > _MOST_BITS:
        return

    for period in range(1, _LONGEST_PERIOD + 1):
        if move(value - sign * period):
            break
    else:
        return

    periods, rest = divmod(distance - period, period)
    approach(periods, 0, lambda count: move(goal + sign * (rest + count * period)))


def to_any_value(value: int, goal: int, move: Move) -> None:
    """Tries every value that `to_a_near_value` left out, if there are few enough."""
    if abs(value - goal) <= _MOST_EXHAUSTIVE_DISTANCE:
        _move_to_first(range(abs(goal) + _NEAR_VALUES, abs(value)), value, goal, move)


SEARCHES = (to_a_part, to_a_near_value, down_a_period, to_any_value)
"""All the searches, cheapest first."""


def _move_to_first(magnitudes: Iterable[int], value: int, goal: int, move: Move) -> int | None:
    """Tries these absolute values in order. Returns the first simpler one that is accepted."""
    signs: tuple[int, ...] = (_sign(value),)
    if value < 0 and goal == 0:
        signs = (1, -1)  # A negative number may as well become positive.
    for magnitude in magnitudes:
        for sign in signs:
            if abs(goal) <= magnitude < abs(value) and move(sign * magnitude):
                return sign * magnitude
    return None


def _divisors(magnitude: int) -> Iterator[int]:
    """Yields each prime factor p, and magnitude // p. Repeating this reaches all other divisors."""
    rest = magnitude
    for factor in range(2, min(magnitude, _GREATEST_FACTOR)):
        if rest % factor == 0:
            yield from (factor, magnitude // factor)
            while rest % factor == 0:
                rest //= factor
    yield from (rest, magnitude // max(1, rest))


def _sign(value: int) -> int:
    return -1 if value < 0 else 1
