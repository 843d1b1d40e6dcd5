"""The model of an input's layout: lines of fields, repeats, and the sizes that count them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

Row = Sequence[str]
"""The tokens of one line of a sample."""
Scope = Mapping["Field", int]
"""The whole numbers read so far, which a later size may use."""


@dataclass(frozen=True)
class Size:
    """A number of values or rows, as a formula over earlier fields."""

    template: str
    """The formula as the spec spells it, such as "{0} - 1". It is empty for `rest_of_line`."""
    formula: Callable[..., int]
    fields: tuple["Field", ...] = ()
    by_row: bool = False
    """Whether it is the width of a triangle. If so, `formula` takes the row's number last."""

    @classmethod
    def fixed(cls, count: int) -> "Size":
        return cls(str(count), lambda: count)

    @classmethod
    def rest_of_line(cls) -> "Size":
        return cls("", lambda: -1)

    def value(self, scope: Scope) -> int:
        """Evaluates the formula. Returns -1 if a field that it needs is not in `scope`."""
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
"""A pseudo-field. In a scope, it holds the 1-based round of the innermost repeat."""


@dataclass(frozen=True)
class Line:
    """A line of fields. An array, if there is one, comes last."""

    fields: tuple[Field, ...]


@dataclass(frozen=True)
class OneOf:
    """A line whose first word decides which fields follow."""

    options: Mapping[str, Line]


Stop = Size | tuple[str, ...] | None
"""What ends a repeat: a count, a sentinel row, or the end of the file (None)."""


@dataclass(frozen=True)
class Repeat:
    """Items that are read again and again, until `stop`."""

    stop: Stop
    body: "Layout"

    @cached_property
    def is_table(self) -> bool:
        """Whether each round is a single line, and not a test of several lines."""
        return len(self.body) == 1 and not isinstance(self.body[0], Repeat)

    @cached_property
    def outer_counts(self) -> set[Field]:
        """The fields from outside the repeat that sizes inside it use."""
        own = {f for item, _ in walk(self.body) if isinstance(item, Line) for f in item.fields}
        return counts_in(self.body) - own


Item = Line | OneOf | Repeat
Layout = tuple[Item, ...]


def walk(layout: Layout, parent: Repeat | None = None) -> Iterator[tuple[Item, Repeat | None]]:
    """Yields every item in reading order, with the repeat that directly contains it."""
    for item in layout:
        yield item, parent
        if isinstance(item, Repeat):
            yield from walk(item.body, item)
        elif isinstance(item, OneOf):
            yield from ((line, parent) for line in item.options.values())


def counts_in(layout: Layout) -> set[Field]:
    """Returns the fields that the layout's sizes use."""
    counts: set[Field] = set()
    for item, _ in walk(layout):
        if isinstance(item, Repeat) and isinstance(item.stop, Size):
            counts.update(item.stop.fields)
        elif isinstance(item, Line):
            for field in item.fields:
                if field.size:
                    counts.update(field.size.fields)
    return counts
