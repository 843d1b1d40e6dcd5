"""Scales an input to another size, keeping the pattern of its lists."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from harness.inputs.mutation.patterns import continued, magnified, stretched
from harness.inputs.view import Column, Extend, Structure

C = TypeVar("C")

_LEAST_SIZE = 2
"""Smaller counts are not scaled: they have no pattern to keep, and often mean "one test"."""
_WAYS = ((False, continued), (False, magnified), (False, stretched), (True, continued))
"""The (in_proportion, extend) arguments of `resize` that `resizings` offers."""


class Resizing(NamedTuple):
    """An input's current size, and a function that rebuilds it at another size or returns None."""

    size: int
    at_size: Callable[[int], bytes | None]


def size_of(structure: Structure[object]) -> int:
    """Returns the input's size, which is its largest count, or 0 if it has none."""
    return max((max(count.values) for count in _size_counts(structure)), default=0)


def resize(
    structure: Structure[C], size: int, in_proportion: bool = True, extend: Extend = continued
) -> C:
    """Returns the input with its largest count at `size`, or at its bound if that is lower.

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
        count_places = {count.place for count in structure.counts}
        for column in structure.columns:
            is_single = len(column.values) == 1 and not column.domain
            if is_single and column.place not in count_places and column.values[0] <= 2 * largest:
                changes[column] = [scaled(column.values[0])]
    for count in _size_counts(structure):
        changes[count] = [min(count.high, scaled(value)) for value in count.values]
    return structure.resized(changes, extend)


def resizings(structure: Structure[C], finish: Callable[[C], bytes | None]) -> list[Resizing]:
    """Returns each way to resize an input, if it has a size. `finish` repairs or validates."""

    def at_size(in_proportion: bool, extend: Extend, size: int) -> bytes | None:
        return finish(resize(structure, size, in_proportion, extend))

    size = size_of(structure)
    if not size:
        return []
    return [Resizing(size, partial(at_size, *way)) for way in _WAYS]


def _size_counts(structure: Structure[object]) -> list[Column]:
    """Returns the counts that determine an input's size.

    The count of tests, and counts of items that the input does not list, are used only if there is
    no other.
    """
    counts = [count for count in structure.counts if max(count.values) >= _LEAST_SIZE]
    total_values = sum(len(column.values) for column in structure.columns)
    counts_with_lists = [count for count in counts if max(count.values) <= total_values + 1]
    within_a_test = [count for count in counts_with_lists if not count.counts_tests]
    return within_a_test or counts_with_lists or counts
