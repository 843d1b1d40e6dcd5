"""An input's own pattern at another size."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from harness.inputs.mutation.patterns import continued, magnified, stretched
from harness.inputs.view import Column, Extend, Structure

C = TypeVar("C")

_LEAST_SIZE = 2
"""A count below this has no pattern to keep, and often says that there is one test."""
_WAYS = ((False, continued), (False, magnified), (False, stretched), (True, continued))
"""(in proportion, how lists go on)"""


class Resizing(NamedTuple):
    """An input's present size, and one way to have it at any other. That may give None."""

    size: int
    at_size: Callable[[int], bytes | None]


def size_of(structure: Structure[object]) -> int:
    """The largest count. 0 if there is none."""
    return max((max(count.values) for count in _sizes(structure)), default=0)


def resize(
    structure: Structure[C], size: int, in_proportion: bool = True, extend: Extend = continued
) -> C:
    """The input with its largest count at `size`, or at its bound.

    In proportion, the other counts grow by the same factor, and so do single numbers of about
    their magnitude, such as the k of "choose k of n". Otherwise each count becomes `size`.
    """
    largest = size_of(structure)

    def scaled(value: int) -> int:
        if value < _LEAST_SIZE:
            return value
        if in_proportion:
            return max(_LEAST_SIZE, value * size // largest)
        return size

    changes: dict[Column, Sequence[int]] = {}
    if in_proportion:
        counted = {count.place for count in structure.counts}
        for column in structure.columns:
            is_single = len(column.values) == 1 and not column.domain
            if is_single and column.place not in counted and column.values[0] <= 2 * largest:
                changes[column] = [scaled(column.values[0])]
    for count in _sizes(structure):
        changes[count] = [min(count.high, scaled(value)) for value in count.values]
    return structure.resized(changes, extend)


def resizings(structure: Structure[C], finish: Callable[[C], bytes | None]) -> list[Resizing]:
    """Each way to resize an input, if it has a size. `finish` mends or vets a candidate."""

    def at_size(in_proportion: bool, extend: Extend, size: int) -> bytes | None:
        return finish(resize(structure, size, in_proportion, extend))

    size = size_of(structure)
    return [Resizing(size, partial(at_size, *way)) for way in _WAYS if size]


def _sizes(structure: Structure[object]) -> list[Column]:
    """The counts that make an input's size. Those of tests or of unlisted things come last."""
    counts = [count for count in structure.counts if max(count.values) >= _LEAST_SIZE]
    values = sum(len(column.values) for column in structure.columns)
    listed = [count for count in counts if max(count.values) <= values + 1]
    return [count for count in listed if not count.counts_tests] or listed or counts
