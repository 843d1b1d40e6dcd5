"""The lines of an input and what counts them, as a draft may describe them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

Row = Sequence[str]
Scope = Mapping["Field", int]
"""The whole numbers read so far, which a later size may use."""


@dataclass(frozen=True)
class Size:
    """How many values or rows there are: a formula over earlier fields."""

    template: str
    formula: Callable[..., int]
    fields: tuple["Field", ...] = ()
    by_row: bool = False
    """It is the width of a triangle, and its formula takes the number of the row last."""

    @classmethod
    def fixed(cls, count: int) -> "Size":
        return cls(str(count), lambda: count)

    @classmethod
    def rest_of_line(cls) -> "Size":
        return cls("", lambda: -1)

    def value(self, scope: Scope) -> int:
        """Negative if a field that it needs is no whole number here."""
        if self.by_row:
            needed = (*self.fields, ROW)
        else:
            needed = self.fields
        try:
            return self.formula(*[scope[field] for field in needed])
        except KeyError:
            return -1


@dataclass(frozen=True, eq=False)
class Field:
    """One value on a line, or `size` values. It gets its name when the draft is written."""

    size: Size | None = None


ROW = Field()
"""In a scope, which round of the innermost repeat is being read, from 1."""


@dataclass(frozen=True)
class Line:
    """A line of fields. An array, if there is one, comes last."""

    fields: tuple[Field, ...]


@dataclass(frozen=True)
class OneOf:
    """A line whose first word decides which fields follow."""

    options: Mapping[str, Line]


Stop = Size | tuple[str, ...] | None
"""What ends a repeat: a count, a given row, or the end of the file."""


@dataclass(frozen=True)
class Repeat:
    """Lines that recur."""

    stop: Stop
    body: "Layout"

    @cached_property
    def is_table(self) -> bool:
        """Each round is one line, and not a test of several."""
        return len(self.body) == 1 and not isinstance(self.body[0], Repeat)

    @cached_property
    def outer_counts(self) -> set[Field]:
        """The fields before it that sizes within it use."""
        own = {f for item, _ in walk(self.body) if isinstance(item, Line) for f in item.fields}
        return counts_in(self.body) - own


Item = Line | OneOf | Repeat
Layout = tuple[Item, ...]


def walk(layout: Layout, parent: Repeat | None = None) -> Iterator[tuple[Item, Repeat | None]]:
    """Every item in reading order, with the repeat that directly holds it."""
    for item in layout:
        yield item, parent
        if isinstance(item, Repeat):
            yield from walk(item.body, item)
        elif isinstance(item, OneOf):
            yield from ((line, parent) for line in item.options.values())


def counts_in(layout: Layout) -> set[Field]:
    """The fields that its sizes use."""
    sizes = [item.stop for item, _ in walk(layout) if isinstance(item, Repeat)]
    sizes += [f.size for item, _ in walk(layout) if isinstance(item, Line) for f in item.fields]
    return {field for size in sizes if isinstance(size, Size) for field in size.fields}
