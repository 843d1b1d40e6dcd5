"""A `Structure` whose rows can be moved and joined. A spec's is one, and so is guessed text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Protocol, Self, TypeVar

from harness.inputs.dice import Dice
from harness.inputs.view import Changes, Column, Structure

C_co = TypeVar("C_co", covariant=True)
L = TypeVar("L", bound="Lists[object]")
T = TypeVar("T")


@dataclass(frozen=True)
class Join:
    """How some inputs become one. Its columns are those of the first, which gives all the rest."""

    counts: Sequence[Column]
    """Those that add up, and whose lists are put end to end. Each has one value."""
    offsets: Mapping[Column, Sequence[int]]
    """For some of those lists, what is added to the values of each input."""
    changes: Changes
    """New values for single numbers."""


class Lists(Structure[C_co], Protocol):
    """One input as columns and counts, which also knows what belongs to each count."""

    def listed_by(self, count: Column) -> Sequence[Column]:
        """The columns that get longer as the count grows."""

    def labelled_by(self, column: Column) -> Column | None:
        """The count of the things that its values name, as n is for the ends of edges."""

    def rearranged(self, count: Column, row: int, picks: Sequence[int]) -> Self:
        """The things that one value of a count counts become these, by their old places."""

    def joined(self, parts: Sequence[Self], join: Join) -> C_co:
        """The parts as one input. The first part is this one."""


def one_test(structure: L, dice: Dice) -> L:
    """A file of many tests, cut to one of them. Any other input stays as it is."""
    for count in structure.counts:
        if count.counts_tests and count.values[0] > 1:
            return structure.rearranged(count, 0, [dice.between(0, count.values[0] - 1)])
    return structure


def concatenated(lists: Sequence[Sequence[Any]], offsets: Sequence[int] | None) -> list[Any]:
    if offsets is None:
        return list(chain.from_iterable(lists))
    return [value + offset for own, offset in zip(lists, offsets, strict=True) for value in own]


def picked(items: Sequence[T], count: int, picks: Sequence[int]) -> list[T]:
    """Of a list that has an item for each of `count` things, but may lack the first few."""
    lacking = count - len(items)
    if lacking < 0 or not items:
        return list(items)
    return [items[max(0, pick - lacking)] for pick in picks[lacking:]]
