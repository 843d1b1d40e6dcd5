"""`Lists`, a `Structure` whose rows can be moved and joined, and helpers for implementing it.

A spec's structure and that of guessed text both implement it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice, product
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Any, Protocol, Self, TypeVar

from harness.inputs.dice import Dice
from harness.inputs.view import Changes, Column, Structure

C_co = TypeVar("C_co", covariant=True)
L = TypeVar("L", bound="Lists[object]")
T = TypeVar("T")


@dataclass(frozen=True)
class Join:
    """A plan for concatenating several inputs.

    Its columns belong to the first input, which also supplies whatever the plan leaves out.
    """

    counts: Sequence[Column]
    """The counts that are summed, and whose lists are concatenated. Each has one value."""
    offsets: Mapping[Column, Sequence[int]]
    """For some of those lists, what is added to the values of each input."""
    changes: Changes
    """New values for single numbers."""
    renames: bool = False
    """Whether the names in those lists get a different suffix for each input."""


class Lists(Structure[C_co], Protocol):
    """A `Structure` that also knows which columns belong to each count."""

    def listed_by(self, count: Column) -> Sequence[Column]:
        """Returns the columns that get longer as the count grows."""

    def labelled_by(self, column: Column) -> Column | None:
        """Returns the count of the items that the column's values label: n for edge ends."""

    def rearranged(self, count: Column, row: int, picks: Sequence[int]) -> Self:
        """Returns the input with the list of `count.values[row]` rebuilt from these old indices."""

    def joined(self, parts: Sequence[Self], join: Join) -> C_co:
        """Returns the parts as one input. `parts[0]` must be this structure."""


def one_test(structure: L, dice: Dice) -> L:
    """Cuts a multi-test input down to one random test. Any other input is returned as it is."""
    for count in structure.counts:
        if count.counts_tests and count.values[0] > 1:
            return structure.rearranged(count, 0, [dice.between(0, count.values[0] - 1)])
    return structure


def concatenated(lists: Sequence[Sequence[Any]], offsets: Sequence[int] | None) -> list[Any]:
    """Concatenates the lists, adding each list's offset to its values."""
    if offsets is None:
        return list(chain.from_iterable(lists))
    return [
        value + offset for values, offset in zip(lists, offsets, strict=True) for value in values
    ]


def with_endings(lists: Sequence[Sequence[str]]) -> list[str]:
    """Concatenates lists of names, giving each list's names a distinct suffix of equal length."""
    last_letters = {name[-1:] for name in lists[0]}
    # Take the suffixes from an alphabet that the names already use.
    alphabet = ascii_lowercase
    for candidate in (ascii_lowercase, ascii_uppercase, digits):
        if last_letters & set(candidate):
            alphabet = candidate
            break

    width = 1
    while len(alphabet) ** width < len(lists):
        width += 1
    endings = map("".join, islice(product(alphabet, repeat=width), len(lists)))
    return [name + ending for names, ending in zip(lists, endings, strict=True) for name in names]


def picked(items: Sequence[T], count: int, picks: Sequence[int]) -> list[T]:
    """Returns the items at the indices `picks`, which run from 0 to `count - 1`.

    The list may lack its first few items, as the parents `p_2 ... p_n` do. The result then lacks as
    many.
    """
    missing_count = count - len(items)
    if missing_count < 0 or not items:
        return list(items)
    return [items[max(0, pick - missing_count)] for pick in picks[missing_count:]]
