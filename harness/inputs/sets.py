"""Sets of an input's numbers, which may have been chosen to collide in a Python set."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

FEW = 1000
"""So few values are quick in any order."""


def set_of(values: Sequence[T]) -> set[T]:
    """They collide only in their own order, in which a much repeated key ends a long chain."""
    if len(values) > FEW and type(values[0]) is int:
        values = sorted(values)  # type: ignore[type-var]
    return set(values)
