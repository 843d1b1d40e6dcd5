"""The inputs that an exploration keeps, to mutate them further."""

from collections.abc import Iterable, Mapping
from typing import Generic, NamedTuple, TypeVar

from harness.rng import Rng

T = TypeVar("T")

_LEADERS = 4


class Scores(NamedTuple):
    """How well an input has done: in all, and under each of a feedback's keys."""

    total: int
    by_key: Mapping[int, int]


class Entry(NamedTuple, Generic[T]):
    """Something that was run, and its total score."""

    total: int
    item: T


class Archive(Generic[T]):
    """The few items with the highest totals, and for each key the item that scores best under it.

    The latter lead out of a local maximum: a step toward a blow-up often lowers the total.
    """

    def __init__(self) -> None:
        self.leaders: list[Entry[T]] = []
        """The best first, and no two with one total."""
        self._best: dict[int, int] = {}
        self._holders: dict[int, Entry[T]] = {}

    @property
    def record(self) -> int:
        if not self.leaders:
            return 0
        return self.leaders[0].total

    @property
    def items(self) -> list[T]:
        """All that are kept, the best first."""
        return [entry.item for entry in _best_first([*self._holders.values(), *self.leaders])]

    def add(self, item: T, scores: Scores) -> None:
        entry, best = Entry(scores.total, item), self._best
        for key, score in scores.by_key.items():
            if score > best.get(key, 0):
                best[key], self._holders[key] = score, entry
        # The newer of two equals stays, so that the search drifts across a plateau.
        if len(self.leaders) < _LEADERS or entry.total >= self.leaders[-1].total:
            self.leaders = _best_first([*self.leaders, entry])[:_LEADERS]

    def parents(self, count: int, rng: Rng) -> list[T]:
        """Half are leaders and half hold a key's record, each with a bias to the first."""
        holders = _best_first(self._holders.values()) or self.leaders
        parents = []
        for _ in range(count):
            pool = self.leaders if rng.chance(0.5) else holders
            parents.append(pool[int(rng.random() ** 2 * len(pool))].item)
        return parents


def _best_first(entries: Iterable[Entry[T]]) -> list[Entry[T]]:
    by_total = {entry.total: entry for entry in entries}
    return [by_total[total] for total in sorted(by_total, reverse=True)]
