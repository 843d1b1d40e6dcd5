"""What each operator and function of a rule computes. None raises, and none takes long."""

import math
import operator
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from typing import Any

from harness.inputs.primes import is_prime
from harness.inputs.spec.errors import MOST_DIGITS

MOST_BITS = MOST_DIGITS * 10 // 3 + 1


def power(base: Any, exponent: Any) -> Any:
    """A result past the limit on digits is cut down to one that is just past it."""
    if exponent < 0 or exponent != int(exponent):
        return 0
    if abs(base) > 1:
        exponent = min(exponent, MOST_BITS // max(1, int(abs(base)).bit_length() - 1) + 1)
    return base ** int(exponent)


def occurrences(values: list[Any]) -> list[int]:
    """How often each comes. By sorting, as the values may be aimed at a hash table."""
    ordered = sorted(values)
    return [bisect_right(ordered, value) - bisect_left(ordered, value) for value in values]


def _parts(count: int, edges: Iterable[tuple[int, int]]) -> int:
    """How many connected parts the vertices 1 to `count` form."""
    # A union-find with path halving, in which 0 marks a leader. An array fits the cache.
    leader = array("l", [0]) * (count + 1)
    for a, b in edges:
        while up := leader[a]:
            if above := leader[up]:
                leader[a] = up = above
            a = up
        while up := leader[b]:
            if above := leader[up]:
                leader[b] = up = above
            b = up
        if a != b:
            count -= 1
            # The lower leader stays, so a large part keeps its own, and its paths stay short.
            if a < b:
                leader[b] = a
            else:
                leader[a] = b
    return count


def _is_connected(count: int, tails: list[int], heads: list[int]) -> bool:
    return len(tails) >= count - 1 and _parts(count, zip(tails, heads, strict=True)) <= 1


def _is_forest(_: int, tails: list[int], heads: list[int]) -> bool:
    labels = {end: label for label, end in enumerate({*tails, *heads}, 1)}
    edges = ((labels[a], labels[b]) for a, b in zip(tails, heads, strict=True))
    return _parts(len(labels), edges) == len(labels) - len(tails)


def _is_simple(count: int, tails: list[int], heads: list[int]) -> bool:
    edges = zip(tails, heads, strict=True)
    return len({a * count + b if a < b else b * count + a for a, b in edges if a != b}) == len(
        tails
    )


def _is_acyclic(_: int, tails: list[int], heads: list[int]) -> bool:
    after: dict[int, list[int]] = {}
    waiting: dict[int, int] = {}
    for a, b in zip(tails, heads, strict=True):
        after.setdefault(a, []).append(b)
        waiting[b] = waiting.get(b, 0) + 1
    free = [vertex for vertex in after if vertex not in waiting]
    for vertex in free:
        for other in after.get(vertex, ()):
            waiting[other] -= 1
            if not waiting[other]:
                free.append(other)
    return not any(waiting.values())


GRAPH_TESTS: dict[str, Callable[[int, list[int], list[int]], bool]] = {
    "tree": lambda n, tails, heads: len(tails) == n - 1 and _is_connected(n, tails, heads),
    "connected": _is_connected,
    "forest": _is_forest,
    "simple": _is_simple,
    "acyclic": _is_acyclic,
}
COMPARE: dict[str, Callable[[Any, Any], Any]] = {
    "<=": operator.le,
    "<": operator.lt,
    "=": operator.eq,
    "!=": operator.ne,
}
OPERATIONS: dict[str, Callable[..., Any]] = {
    **COMPARE,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": lambda a, b: a // b if b else 0,
    "%": lambda a, b: a % b if b else a,
    "^": power,
    "and": operator.and_,
    "or": operator.or_,
    "not": operator.not_,
    "abs": abs,
    "min": min,
    "max": max,
    "gcd": math.gcd,
    "lcm": math.lcm,
    "isqrt": lambda a: math.isqrt(max(0, a)),
    "prime": is_prime,
    "tuple": lambda *parts: parts,
}
AGGREGATES: dict[str, Callable[[list[Any]], Any]] = {
    "sum": sum,
    "least": lambda values: min(values, default=0),
    "greatest": lambda values: max(values, default=0),
    "common divisor": lambda values: math.gcd(*values),
}
