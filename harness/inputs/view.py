"""An input seen as lists to cut and numbers to change.

A spec, a generator's recorded choices and guessed text each offer a view, and `shrinker.py` works
on any of them. A view holds the simplest failing input so far. Each edit that it hands out tries
a candidate, which replaces that input if it is simpler and still fails. So the iterators are lazy,
and an edit always applies to the input as it is by then.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol

from harness.inputs.reduction import Reduction
from harness.inputs.searches import Attempt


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
