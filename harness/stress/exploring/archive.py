"""The inputs that an exploration keeps, to mutate them further."""

from collections.abc import Iterable, Mapping
from typing import Generic, NamedTuple, TypeVar

from harness.rng import Rng

T = TypeVar("T")

_LEADERS = 4
"""How many of the items with the highest totals are kept."""


class Scores(NamedTuple):
    """An input's overall score, and its score under each of a feedback's keys. Higher is better.

    A key is any integer that the feedback chooses, such as a location in the program. Only a
    positive score can hold a key's record.
    """

    total: int
    by_key: Mapping[int, int]


class Entry(NamedTuple, Generic[T]):
    """An archived item, with its total score."""

    total: int
    item: T


class Archive(Generic[T]):
    """Keeps the few items with the highest totals, and the best item for each key.

    The best items by key lead out of a local maximum: a step toward a blow-up often lowers the
    total.
    """

    def __init__(self) -> None:
        self.leaders: list[Entry[T]] = []
        """The entries with the highest totals, best first. No two have the same total."""
        self._key_records: dict[int, int] = {}
        self._key_holders: dict[int, Entry[T]] = {}

    @property
    def record(self) -> int:
        """The highest total so far, or 0 if the archive is empty."""
        if not self.leaders:
            return 0
        return self.leaders[0].total

    @property
    def items(self) -> list[T]:
        """The kept items, best first, and one for each total."""
        return [entry.item for entry in _best_first([*self._key_holders.values(), *self.leaders])]

    def add(self, item: T, scores: Scores) -> None:
        """Keeps `item` if it beats a key's record, or if its total is among the highest."""
        entry = Entry(scores.total, item)
        records = self._key_records
        for key, score in scores.by_key.items():
            if score > records.get(key, 0):
                records[key] = score
                self._key_holders[key] = entry

        # The newer of two equals stays, so that the search drifts across a plateau.
        if len(self.leaders) < _LEADERS or entry.total >= self.leaders[-1].total:
            self.leaders = _best_first([*self.leaders, entry])[:_LEADERS]

    def parents(self, count: int, rng: Rng) -> list[T]:
        """Draws `count` items to mutate: about half leaders, and half holders of a key's record."""
        holders = _best_first(self._key_holders.values()) or self.leaders
        parents = []
        for _ in range(count):
            pool = self.leaders if rng.chance(0.5) else holders
            # Squaring biases the draw toward the front, where the highest totals are.
            parents.append(pool[int(rng.random() ** 2 * len(pool))].item)
        return parents


def _best_first(entries: Iterable[Entry[T]]) -> list[Entry[T]]:
    """Sorts by falling total. Of entries with equal totals, only the last is kept."""
    by_total = {entry.total: entry for entry in entries}
    return [by_total[total] for total in sorted(by_total, reverse=True)]
