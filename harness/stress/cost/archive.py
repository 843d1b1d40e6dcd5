"""The inputs that a search by cost keeps, to mutate them further."""

from collections.abc import Iterable
from itertools import repeat
from operator import gt
from typing import Generic, NamedTuple, TypeVar

from harness.judging.work import Work
from harness.rng import Rng

T = TypeVar("T")

_LEADERS = 4


class Entry(NamedTuple, Generic[T]):
    """Something that was run, and its work."""

    total: int
    item: T


class Archive(Generic[T]):
    """The costliest few items, and for each location the one that does the most work there.

    The latter lead out of a local maximum: a step toward a blow-up often lowers the total.
    """

    def __init__(self) -> None:
        self.leaders: list[Entry[T]] = []
        """The costliest first, and no two of one cost."""
        self._most: dict[int, int] = {}
        self._holders: dict[int, Entry[T]] = {}

    @property
    def record(self) -> int:
        return self.leaders[0].total if self.leaders else 0

    @property
    def items(self) -> list[T]:
        """All that are kept, the costliest first."""
        return [entry.item for entry in _costliest([*self._holders.values(), *self.leaders])]

    def add(self, item: T, work: Work) -> None:
        entry, counts = Entry(work.total, item), work.by_location
        if any(map(gt, counts.values(), map(self._most.get, counts, repeat(0)))):
            for location, count in counts.items():
                if count > self._most.get(location, 0):
                    self._most[location], self._holders[location] = count, entry
        # The newer of two equals stays, so that the search drifts across a plateau.
        if len(self.leaders) < _LEADERS or entry.total >= self.leaders[-1].total:
            self.leaders = _costliest([*self.leaders, entry])[:_LEADERS]

    def parents(self, count: int, rng: Rng) -> list[T]:
        """Half are leaders, with a bias to the first, and half hold a location's record."""
        holders = _costliest(self._holders.values()) or self.leaders
        pools = (self.leaders if rng.chance(0.5) else holders for _ in range(count))
        return [pool[int(rng.random() ** 2 * len(pool))].item for pool in pools]


def _costliest(entries: Iterable[Entry[T]]) -> list[Entry[T]]:
    by_total = {entry.total: entry for entry in entries}
    return [by_total[total] for total in sorted(by_total, reverse=True)]
