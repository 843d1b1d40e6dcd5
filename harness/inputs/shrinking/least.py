"""The search for the least failing number, where bisection finds none: among multiples of 9, say.

Each function gets a number's `value`, its `goal`, and a `move` that tries another value. The goal
lies between 0 and the value.
"""

from collections.abc import Callable, Iterable, Iterator

from harness.inputs.shrinking.searches import Attempt, approach

Move = Callable[[int], Attempt]

_NEAR = 100
_FAR = 1024
_LONGEST_PERIOD = 32
_GREATEST_FACTOR = 10_000
_MOST_BITS = 128


def to_a_part(value: int, goal: int, move: Move) -> None:
    """Tries the number's divisors and its first and last digits, and then theirs."""
    size = abs(value)
    if size.bit_length() > _MOST_BITS:
        return
    parts = set(_divisors(size))
    for digits in range(1, len(str(size))):
        parts.update(divmod(size, 10**digits))
    if part := _first_of(sorted(parts), value, goal, move):
        to_a_part(part, goal, move)


def to_a_near_value(value: int, goal: int, move: Move) -> None:
    """Tries the simplest values in turn, which finds any short period."""
    _first_of(range(abs(goal), abs(goal) + _NEAR), value, goal, move)


def down_a_period(value: int, goal: int, move: Move) -> None:
    """For failures that recur above some threshold. The next one below gives the period."""
    sign, distance = _sign(value), abs(value - goal)
    if distance <= _NEAR or distance.bit_length() > _MOST_BITS:
        return
    period = next((gap for gap in range(1, _LONGEST_PERIOD + 1) if move(value - sign * gap)), None)
    if period:
        periods, rest = divmod(distance - period, period)
        approach(periods, 0, lambda count: move(goal + sign * (rest + count * period)))


def to_any_value(value: int, goal: int, move: Move) -> None:
    """Tries all other values, if they are few enough."""
    if abs(value - goal) <= _FAR:
        _first_of(range(abs(goal) + _NEAR, abs(value)), value, goal, move)


SEARCHES = (to_a_part, to_a_near_value, down_a_period, to_any_value)
"""The cheapest first."""


def _first_of(sizes: Iterable[int], value: int, goal: int, move: Move) -> int | None:
    """Moves to the first of these absolute values that is simpler and is accepted, if any."""
    # A negative number may as well become positive.
    signs = (1, -1) if value < 0 and goal == 0 else (_sign(value),)
    for size in sizes:
        for sign in signs:
            if abs(goal) <= size < abs(value) and move(sign * size):
                return sign * size
    return None


def _divisors(size: int) -> Iterator[int]:
    """Its primes, and what is left without each. From those, all other divisors are reached."""
    rest = size
    for factor in range(2, min(size, _GREATEST_FACTOR)):
        if rest % factor == 0:
            yield from (factor, size // factor)
            while rest % factor == 0:
                rest //= factor
    yield from (rest, size // max(1, rest))


def _sign(value: int) -> int:
    return -1 if value < 0 else 1
