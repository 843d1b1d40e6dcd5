"""A `Structure` whose rows can be moved and joined. A spec's is one, and so is guessed text."""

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
    """How some inputs become one. Its columns are those of the first, which gives all the rest."""

    counts: Sequence[Column]
    """Those that add up, and whose lists are put end to end. Each has one value."""
    offsets: Mapping[Column, Sequence[int]]
    """For some of those lists, what is added to the values of each input."""
    changes: Changes
    """New values for single numbers."""
    renames: bool = False
    """Whether the names in those lists get an ending that differs from one input to the next."""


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


def with_endings(lists: Sequence[Sequence[str]]) -> list[str]:
    """The names of all the lists. Those of each list get an ending of their own, of one length."""
    last_letters = {name[-1:] for name in lists[0]}
    alphabets = (ascii_lowercase, ascii_uppercase, digits)
    alphabet = next((each for each in alphabets if last_letters & set(each)), ascii_lowercase)
    width = 1
    while len(alphabet) ** width < len(lists):
        width += 1
    endings = map("".join, islice(product(alphabet, repeat=width), len(lists)))
    return [name + ending for own, ending in zip(lists, endings, strict=True) for name in own]


def picked(items: Sequence[T], count: int, picks: Sequence[int]) -> list[T]:
    """Of a list that has an item for each of `count` things, but may lack the first few."""
    lacking = count - len(items)
    if lacking < 0 or not items:
        return list(items)
    return [items[max(0, pick - lacking)] for pick in picks[lacking:]]
