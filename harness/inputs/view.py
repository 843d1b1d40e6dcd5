"""An input seen as lists and numbers: by a spec, by a generator's choices, or as guessed text.

Each of the three offers two things, so that no algorithm needs to know which one it has.

A `Structure` is one fixed input, and each edit of it returns a candidate. `mutation/` and
`description.py` work on that.

A `View` is a shrink in progress, for `shrinker.py`. It holds the simplest failing input so far.
Each edit that it hands out tries a candidate, which replaces that input if it is simpler and still
fails. So the iterators are lazy, and an edit always applies to the input as it is by then.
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
"""For values of which nothing says how large they may be."""


@dataclass(eq=False, slots=True)
class Column:
    """Values that mean the same kind of thing: an array, one field of many rows, or one number."""

    place: Any
    """Where it stands in the input, in its structure's own terms."""
    values: Sequence[Any]
    """Never empty. They are integers, unless there is a domain."""
    low: int = 0
    high: int = 0
    domain: Sequence[Any] = ()
    """If it is not empty, the values to choose from in place of the bounds: letters or words."""
    table: Hashable = None
    """Columns that have the same one, other than None, stand side by side in rows."""
    relatives: Sequence[Sequence[int]] = ()
    """Other lists whose values it could have, as a query has those of an array."""
    has_guessed_bounds: bool = False
    """They are only as far as its values reach, so it may be allowed more."""
    is_minor: bool = False
    """An edit of it is mostly in vain, as when it may be a count whose list would not follow."""
    counts_tests: bool = False

    @property
    def ceiling(self) -> int:
        """How far an edit may spread its values."""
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
    """All of its rows together are one tree."""


def likely_pairs(columns: Sequence[Column]) -> list[Pair]:
    """Where no spec says: neighbouring columns of numbers in one table."""
    return [
        Pair(tail, head, first=min(tail.low, head.low))
        for tail, head in pairwise(columns)
        if tail.table is not None and tail.table == head.table and not (tail.domain or head.domain)
    ]


Changes = Mapping[Column, Sequence[Any]]
"""New values for some columns, as many as each had."""

Extend = Callable[[Sequence[int], int], list[int]]
"""Makes a list of numbers longer or shorter."""


class Structure(Protocol[Candidate]):
    """One input as columns and counts. A candidate may be invalid until it is mended or vetted."""

    @property
    def columns(self) -> Sequence[Column]: ...

    @property
    def pairs(self) -> Sequence[Pair]: ...

    @property
    def counts(self) -> Sequence[Column]:
        """The numbers that say how long lists are. Guessing them may be slow."""

    def edited(self, changes: Changes) -> Candidate:
        """The input with other values in some of its `columns`."""

    def resized(self, changes: Changes, extend: Extend) -> Candidate:
        """Likewise, but the changes include counts, whose lists follow them by `extend`."""

    def grown(self, count: Column, lengths: Sequence[int]) -> Candidate:
        """The input with larger values for one count, and its lists filled up in any quick way."""

    def without(self, count: Column, row: int, gone: range) -> Candidate:
        """The input less some of the things that one value of a count counts."""


class StructureEdit(Protocol):
    """Makes a candidate of any kind of structure, or None if it does not apply to that input."""

    def __call__(self, structure: Structure[T], dice: "Dice") -> T | None: ...


class Items(NamedTuple):
    """A list in an input, and an edit of any range of it."""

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
"""One kind of edit, tried wherever it applies. True if cheaper passes are worth another try."""


class View(Protocol):
    """What the shrinker needs of an input's structure."""

    @property
    def reduction(self) -> Reduction: ...

    def start(self, dice: random.Random) -> None:
        """Whatever must be tried once, before the first pass."""

    def shortening_passes(self) -> Sequence[Pass]:
        """The cheapest first. Most are `shrinker.delete`, `flatten` or `lower` on some part."""

    def lists(self) -> Iterator[Items]:
        """Each list, with the edit that deletes a range and mends the counts."""

    def simplify_letters(self) -> None:
        """Make the strings plainer, if the view knows of any."""

    def numbers(self) -> Iterator[Number]:
        """Each number that could be simpler: groups of equal ones first, and then each alone."""

    def find_shorter(self, dice: random.Random) -> bool:
        """Look at random for a shorter failing input that no deletion leads to."""
