"""Interval arithmetic: from the ranges of its operands, a range that holds an operator's result."""

import math
from typing import Any

from harness.inputs.spec.expressions.functions import MOST_BITS, power

Interval = tuple[Any, Any]
"""A (min, max) pair. Each is an integer or an infinity."""

EVERYTHING: Interval = (-math.inf, math.inf)


def is_infinite(end: Any) -> bool:
    """Returns whether an end of an interval is infinite. Finite ends are always integers."""
    return type(end) is float


def _plus(a: Any, b: Any) -> Any:
    # A float cannot hold a huge integer, so an infinity is never combined with one.
    if is_infinite(a):
        return a
    if is_infinite(b):
        return b
    return a + b


def _times(a: Any, b: Any) -> Any:
    """Multiplies two ends. A product too long to be worth computing becomes an infinity."""
    if not a or not b:
        return 0
    if is_infinite(a) or is_infinite(b) or a.bit_length() + b.bit_length() > 2 * MOST_BITS:
        return math.inf if (a > 0) == (b > 0) else -math.inf
    return a * b


def truth(*_: Interval) -> Interval:
    """Returns the range of a condition: 0 for false, to 1 for true."""
    return 0, 1


def unknown(*_: Interval) -> Interval:
    return EVERYTHING


def addition(a: Interval, b: Interval) -> Interval:
    return _plus(a[0], b[0]), _plus(a[1], b[1])


def subtraction(a: Interval, b: Interval) -> Interval:
    return addition(a, (-b[1], -b[0]))


def product(a: Interval, b: Interval) -> Interval:
    corners = [_times(x, y) for x in a for y in b]
    return min(corners), max(corners)


def quotient(a: Interval, b: Interval) -> Interval:
    if b[0] > 0 and not is_infinite(b[1]):
        corners = [x if is_infinite(x) else x // y for x in a for y in b]
        return min(corners), max(corners)
    top = magnitude(a)[1]
    if a[0] >= 0 and b[0] >= 0:
        return 0, top
    return -top, top


def remainder(a: Interval, b: Interval) -> Interval:
    if b[0] > 0:
        return 0, _plus(b[1], -1)
    top = magnitude(b)[1]
    if b[1] >= 0:
        # A division by zero leaves all of `a`.
        return min(-top, a[0]), max(top, a[1])
    return -top, top


def raised(base: Interval, exponent: Interval) -> Interval:
    low, high = magnitude(base)
    top = math.inf
    if math.inf not in (high, exponent[1]):
        top = max(1, power(high, exponent[1]))
    if base[0] < 0 and exponent != (2, 2):  # A square is never negative.
        return -top, top
    if low and exponent[0] >= 0 and not is_infinite(top):
        return power(low, exponent[0]), top
    return 0, top


def magnitude(a: Interval) -> Interval:
    """Returns the range of the absolute value."""
    return max(0, a[0], -a[1]), max(-a[0], a[1])


def minimum(a: Interval, b: Interval) -> Interval:
    return min(a[0], b[0]), min(a[1], b[1])


def maximum(a: Interval, b: Interval) -> Interval:
    return max(a[0], b[0]), max(a[1], b[1])


def no_larger(*operands: Interval) -> Interval:
    """Returns 0 to the operands' largest magnitude, which bounds a divisor, a root or a count."""
    return 0, max(magnitude(operand)[1] for operand in operands)


def common_multiple(a: Interval, b: Interval) -> Interval:
    return 0, _times(magnitude(a)[1], magnitude(b)[1])
