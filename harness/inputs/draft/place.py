"""A state of the layout search: a position in each sample, and the numbers known there."""

from dataclasses import dataclass
from functools import cached_property

from harness.inputs.draft.layout import Field, Size, Stop
from harness.inputs.draft.reading import Reader

# How many of the first and of the latest numbers are tried as counts. Sizes combine them in pairs,
# so the number of candidates is quadratic in these.
_FIRST_COUNTS = 5
_LAST_COUNTS = 3


@dataclass(frozen=True)
class Place:
    """How far a partial layout has read in each sample."""

    readers: tuple[Reader, ...]

    @property
    def rows_left(self) -> int:
        return sum(reader.rows_left for reader in self.readers)

    @cached_property
    def counts(self) -> list[Field]:
        """The fields that could be counts: whole numbers that are small enough in every sample."""
        ceilings = [2 * max(r.rows_left, len(r.row)) + 2 for r in self.readers]
        small = [field for field in self.numbers if self._within(field, ceilings)]
        # Counts stand at the top of the input, or just before what they count.
        return small[:_FIRST_COUNTS] + small[_FIRST_COUNTS:][-_LAST_COUNTS:]

    @cached_property
    def numbers(self) -> list[Field]:
        """The fields that are whole numbers in every sample, in reading order."""
        first, *others = (reader.scope for reader in self.readers)
        return [field for field in first if all(field in scope for scope in others)]

    @property
    def rows_read(self) -> tuple[int, ...]:
        return tuple(reader.at for reader in self.readers)

    def entering(self, stop: Stop) -> "Place":
        """Returns this place with only the samples in which a repeat up to `stop` is not empty."""
        if isinstance(stop, Size):
            return Place(tuple(r for r in self.readers if stop.value(r.scope) > 0))
        return Place(tuple(r for r in self.readers if r.rows_left and tuple(r.row) != stop))

    def forgetting(self, stop: Stop) -> "Place":
        """Returns this place without the fields of `stop`.

        The number of tests is never a count within a test.
        """
        dropped = stop.fields if isinstance(stop, Size) else ()
        readers = []
        for reader in self.readers:
            scope = {field: value for field, value in reader.scope.items() if field not in dropped}
            readers.append(Reader(reader.rows, reader.at, scope))
        return Place(tuple(readers))

    def _within(self, field: Field, limits: list[int]) -> bool:
        return all(r.scope[field] <= limit for r, limit in zip(self.readers, limits, strict=True))
