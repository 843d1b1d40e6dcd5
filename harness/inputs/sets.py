"""Builds sets of an input's numbers, which may have been chosen to collide in a Python set."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

FEW = 1000
"""A set of up to this many values is quick to build, even if they collide."""


def set_of(values: Sequence[T]) -> set[T]:
    """Returns `set(values)`, without the quadratic time of an anti-hash input.

    Such an input builds a long probe chain and then repeats the key at its end. It only works in
    that order, so sorting defeats it.
    """
    if len(values) > FEW and type(values[0]) is int:
        values = sorted(values)  # type: ignore[type-var]
    return set(values)
