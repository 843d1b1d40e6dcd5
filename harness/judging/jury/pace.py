"""Predicts which cases a slow reference will not answer in time.

Waiting for a brute force to time out on each large case would use up a run. So a `Pace` records the
sizes that it has answered and those that it has not, and puts an edge between them. The reference
is spared any case beyond an edge. If it has answered n = 100 and timed out on n = 10,000, the edge
is their geometric mean, n = 1,000.
"""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

Size = Mapping[str, float]
"""A case's size in each dimension: the names of a spec, or just "bytes" without one."""

_PATIENCE_DECAY = 0.7
"""Each timeout multiplies the next wait by this, so that a slow reference wastes ever less time."""
_LEAST_PATIENCE_SHARE = 0.2
"""The wait never falls below this share of the full one."""
_COUNT_EDGE_SHARE = 0.8
"""If no one dimension explains a timeout, the edge is at this share of each count."""
_FREE_SECOND_CHANCES = 6
"""Second chances stop after this many are lost, plus one for each `_WINS_PER_LOSS` won.

A second chance is a brief try on a spared case. Each lost one costs a timeout, so they go on only
while most of them win an answer.
"""
_WINS_PER_LOSS = 4


class TooLarge(NamedTuple):
    """A case that a reference did not answer, and how long it was given."""

    size: Size
    seconds: float
    """Infinite if more time would not have helped."""


@dataclass(frozen=True)
class Pace:
    """The sizes that a reference has answered, and those that it has not.

    Two paces add up to the same in either order. So it does not matter which worker learnt what.
    """

    answered: Size = field(default_factory=dict)
    """The greatest value answered in each dimension."""
    too_large: tuple[TooLarge, ...] = ()
    second_chances_won: int = 0
    second_chances_lost: int = 0
    least_seconds: float = 0
    """The time that it needs even for a short input, if that is more than it usually gets."""
    has_refused: bool = False
    """Whether it has ever refused an input as not legal."""

    @classmethod
    def hopeless(cls) -> "Pace":
        """Returns a pace under which the reference is spared every case."""
        # An empty size gives an edge with no dimensions, and every case is beyond that.
        return cls(too_large=(TooLarge({}, math.inf),))

    def __add__(self, other: "Pace") -> "Pace":
        answered = dict(self.answered)
        for name, value in other.answered.items():
            answered[name] = max(value, answered.get(name, value))
        return Pace(
            answered,
            self.too_large + other.too_large,
            self.second_chances_won + other.second_chances_won,
            self.second_chances_lost + other.second_chances_lost,
            max(self.least_seconds, other.least_seconds),
            self.has_refused or other.has_refused,
        )

    @property
    def failures(self) -> int:
        """How many of its runs gave no answer, second chances included."""
        return len(self.too_large) + self.second_chances_lost

    @property
    def gives_second_chances(self) -> bool:
        """Whether a case that is spared still gets a brief try. It does while most tries succeed.

        Size is only a guess at what makes a case slow. If a reference hangs on one short input,
        sparing it all longer ones would leave nearly nothing compared.
        """
        if any(case.seconds == math.inf for case in self.too_large):
            return False  # Beyond a crash or an overflow, a quick answer may be a wrong one.
        allowed = _FREE_SECOND_CHANCES + self.second_chances_won / _WINS_PER_LOSS
        return self.second_chances_lost < allowed

    def patience(self, seconds: float) -> float:
        """Returns how long to wait in place of `seconds`. Each timeout so far shortens it."""
        shortest_wait = seconds * _LEAST_PATIENCE_SHARE
        # A timeout under a far shorter limit says nothing about this one, so it is not counted.
        timeouts = sum(shortest_wait <= case.seconds < math.inf for case in self.too_large)
        wait = max(seconds * _PATIENCE_DECAY**timeouts, shortest_wait)
        return wait + self.extra_wait_seconds

    @property
    def extra_wait_seconds(self) -> float:
        """The seconds added to each wait, for a reference that is slow even on a short input."""
        return 2 * self.least_seconds

    def exceeds_answered(self, size: Size) -> bool:
        """Whether `size` exceeds every answered case in some dimension."""
        return any(value > self.answered.get(name, -1) for name, value in size.items())

    def edges(self, seconds: float, counts: Collection[str]) -> list[Size]:
        """Returns the least sizes that are predicted to need more than `seconds`.

        `counts` are the names that say how many items a case has.
        """
        return [self._edge(case.size, counts) for case in self.too_large if case.seconds >= seconds]

    def _edge(self, size: Size, counts: Collection[str]) -> Size:
        """Returns the edge that follows from a timeout at `size`.

        Dimensions that exceed all answered cases take the blame. The edge is half-way to them on a
        log scale, and moves up with each answer, as in a binary search. If there are none, the
        combination is what is slow, and the edge lies below `size` in every dimension.
        """
        edge = {}
        for name, value in size.items():
            if value > self.answered.get(name, 0):
                edge[name] = math.sqrt(max(self.answered.get(name, 1), 1) * value)
        if edge:
            return edge

        for name, value in size.items():
            if name in counts:
                edge[name] = _COUNT_EDGE_SHARE * value
            else:
                edge[name] = math.sqrt(value)
        return edge


def is_beyond(size: Size, edge: Size) -> bool:
    """Whether `size` reaches `edge` in every dimension that the edge has."""
    return all(size.get(name, 0) >= least for name, least in edge.items())
