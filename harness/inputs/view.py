"""The two interfaces through which algorithms see an input as lists and numbers.

A spec, a generator's recorded choices and guessed text each implement both, so that no algorithm
needs to know which of the three it has.

A `Structure` is one fixed input, and each edit of it returns a new candidate. `mutation/` and
`description.py` use it.

A `View` is a shrink in progress, for `shrinking/shrinker.py`. It holds the simplest failing input
so far. Each edit that it hands out tries a candidate, which replaces that input if it is simpler
and still fails. So the iterators are lazy, and an edit always applies to the current input.
"""

import random
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from harness.inputs.shrinking.reduction import Reduction
from harness.inputs.shrinking.searches import Attempt

if TYPE_CHECKING:
    from harness.inputs.dice import Dice

Candidate = TypeVar("Candidate", covariant=True)
T = TypeVar("T")

_GUESSED_HIGH = 10**9
"""The upper bound assumed for a column whose real one is unknown."""


@dataclass(eq=False, slots=True)
class Column:
    """Values that mean the same kind of thing: an array, one field of many rows, or one number."""

    place: Any
    """Identifies the column within the input. Each kind of structure has its own kind of key."""
    values: Sequence[Any]
    """The values, never empty. They are integers, unless there is a domain."""
    low: int = 0
    high: int = 0
    domain: Sequence[Any] = ()
    """The letters or words to choose from. If it is empty, `low` and `high` apply instead."""
    table: Hashable = None
    """A key shared by columns that stand side by side in rows. None for a column on its own."""
    relatives: Sequence[Sequence[int]] = ()
    """Other lists to borrow values from, as a query may ask for a value of an array."""
    has_guessed_bounds: bool = False
    """True if the bounds only reflect the values seen, so the real ones may be wider."""
    is_minor: bool = False
    """True if edits of it are mostly wasted: it may be a count whose list would not follow."""
    counts_tests: bool = False
    """True if it is the number of tests in a multi-test input."""

    @property
    def ceiling(self) -> int:
        """The largest value that an edit may use when it scales or spreads the values."""
        if self.has_guessed_bounds:
            return _GUESSED_HIGH
        return self.high


class Pair(NamedTuple):
    """Two columns that hold the ends of edges, or of ranges."""

    tail: Column
    head: Column
    first: int = 1
    """The label of the first vertex."""
    is_graph: bool = False
    is_tree: bool = False
    """True if all of its rows together form one tree."""


def likely_pairs(columns: Sequence[Column]) -> list[Pair]:
    """Guesses the pairs of an input without a spec: adjacent numeric columns of one table."""
    pairs = []
    for tail, head in pairwise(columns):
        share_a_table = tail.table is not None and tail.table == head.table
        if share_a_table and not tail.domain and not head.domain:
            pairs.append(Pair(tail, head, first=min(tail.low, head.low)))
    return pairs


Changes = Mapping[Column, Sequence[Any]]
"""New values for some columns, as many as each had."""

Extend = Callable[[Sequence[int], int], list[int]]
"""A function that continues or cuts a list of numbers to a given length."""


class Structure(Protocol[Candidate]):
    """One fixed input, as columns and counts.

    Each edit returns a candidate, which may be invalid until it is repaired or validated.
    """

    @property
    def columns(self) -> Sequence[Column]: ...

    @property
    def pairs(self) -> Sequence[Pair]: ...

    @property
    def counts(self) -> Sequence[Column]:
        """The numbers that say how long lists are. Guessing them may be slow."""

    def edited(self, changes: Changes) -> Candidate:
        """Returns the input with other values in some of its `columns`."""

    def resized(self, changes: Changes, extend: Extend) -> Candidate:
        """Like `edited`, but counts may change too. `extend` fits their lists to them."""

    def grown(self, count: Column, lengths: Sequence[int]) -> Candidate:
        """Returns the input with larger values for one count, and its lists padded to match."""

    def without(self, count: Column, row: int, gone: range) -> Candidate:
        """Returns the input without the items `gone` from the list of `count.values[row]`."""


class StructureEdit(Protocol):
    """An edit for any structure. Returns a candidate, or None if it does not apply."""

    def __call__(self, structure: Structure[T], dice: "Dice") -> T | None: ...


class Items(NamedTuple):
    """A list in an input: its current length, and an edit that takes a (start, stop) range."""

    length: Callable[[], int]
    edit: Callable[[int, int], Attempt]


class Number(NamedTuple):
    """A number in an input, or several equal ones, and a way to set it."""

    value: int
    simplest: int
    set: Callable[[int], Attempt]
    exact: bool = True
    """False if it is enough to get within an eighth of the simplest value that fails."""


Pass = Callable[[], bool]
"""One kind of edit, tried wherever it applies. Returns True if cheaper passes should run again."""


class View(Protocol):
    """A shrink in progress: the edits that the shrinker can try on the current input."""

    @property
    def reduction(self) -> Reduction: ...

    def start(self, dice: random.Random) -> None:
        """Tries any one-off edits, before the first pass."""

    def shortening_passes(self) -> Sequence[Pass]:
        """Returns the passes that shorten the input, cheapest first.

        Most apply `shrinker.delete`, `flatten` or `lower` to some part of it.
        """

    def lists(self) -> Iterator[Items]:
        """Yields each list, with an edit that deletes a range and updates the counts."""

    def simplify_letters(self) -> None:
        """Simplifies the letters of the input's strings, if the view knows of any."""

    def numbers(self) -> Iterator[Number]:
        """Yields each number that could be simpler: groups of equal ones, then each alone."""

    def find_shorter(self, dice: random.Random) -> bool:
        """Searches at random for a shorter failing input, and returns whether it found one.

        This can reach inputs that no deletion leads to.
        """
