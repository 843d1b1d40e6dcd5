"""A point in the search for a layout: a place in each sample, and the numbers known there."""

from dataclasses import dataclass
from functools import cached_property

from harness.inputs.draft.layout import Field, Size, Stop
from harness.inputs.draft.reading import Reader

_FIRST_COUNTS = 5
_LAST_COUNTS = 3


@dataclass(frozen=True)
class Place:
    """How far a partial layout has read in each sample."""

    readers: tuple[Reader, ...]

    @property
    def rows_left(self) -> int:
        return sum(reader.left for reader in self.readers)

    @cached_property
    def counts(self) -> list[Field]:
        """The fields that could count something: whole, and small enough, in every sample."""
        rooms = [2 * max(r.left, len(r.row)) + 2 for r in self.readers]
        small = [field for field in self.numbers if self._within(field, rooms)]
        # Counts stand at the top of the input, or just before what they count.
        return small[:_FIRST_COUNTS] + small[_FIRST_COUNTS:][-_LAST_COUNTS:]

    @cached_property
    def numbers(self) -> list[Field]:
        first, *others = (reader.scope for reader in self.readers)
        return [field for field in first if all(field in scope for scope in others)]

    @property
    def rows_read(self) -> tuple[int, ...]:
        return tuple(reader.at for reader in self.readers)

    def entering(self, stop: Stop) -> "Place":
        """The samples in which a repeat that starts here has a first round."""
        if isinstance(stop, Size):
            return Place(tuple(r for r in self.readers if stop.value(r.scope) > 0))
        return Place(tuple(r for r in self.readers if r.left and tuple(r.row) != stop))

    def forgetting(self, stop: Stop) -> "Place":
        """The number of tests counts nothing within a test."""
        gone = stop.fields if isinstance(stop, Size) else ()
        return Place(
            tuple(
                Reader(r.rows, r.at, {f: n for f, n in r.scope.items() if f not in gone})
                for r in self.readers
            )
        )

    def _within(self, field: Field, rooms: list[int]) -> bool:
        return all(r.scope[field] <= room for r, room in zip(self.readers, rooms, strict=True))
