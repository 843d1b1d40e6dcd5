"""The lines of an input as a statement describes them, under the statement's names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Position(NamedTuple):
    """A phrase of a sentence, by their numbers."""

    sentence: int
    phrase: int


NOWHERE = Position(-1, 0)
"""Of a name in a format block."""


@dataclass(frozen=True, eq=False)
class Variable:
    """A value on a line, or `count` values."""

    base: str
    at: Position = NOWHERE
    fixed: tuple[str, ...] = ()
    """The subscripts that are part of its name, as in `x_1 y_1 x_2 y_2`."""
    count: str = ""
    first: int = 1
    """The subscript of the first value of its list."""
    is_text: bool = False
    is_decimal: bool = False
    width: str = ""
    has_subscript: bool = False
    """The statement writes it so, which tells `a_i` from an `a` that is also in the input."""
    is_named: bool = True
    """The statement names it. Otherwise its base is a wish."""

    @property
    def spelling(self) -> str:
        """`x1`, for `x_1`."""
        return "".join((self.base, *self.fixed))


@dataclass(frozen=True, eq=False)
class Line:
    """Variables and literal words."""

    items: tuple[Variable | str, ...]
    is_guess: bool = False

    @property
    def variables(self) -> list[Variable]:
        return [item for item in self.items if isinstance(item, Variable)]


@dataclass(frozen=True, eq=False)
class Repeat:
    """Lines that come `count` times. The count may also be `until end` or `until 0 0`."""

    count: str
    body: "Layout"
    is_tests: bool = False


@dataclass(frozen=True, eq=False)
class OneOf:
    """Kinds of query. Each line starts with a literal word."""

    lines: tuple[Line, ...]


@dataclass(frozen=True, eq=False)
class Either:
    """The layouts that some words could mean, the likeliest first. The samples choose."""

    options: tuple["Layout", ...]


@dataclass(frozen=True, eq=False)
class Skipped:
    """Stands where a sentence seemed to add a line that the samples do not have."""

    sentence: int


Part = Line | Repeat | OneOf | Either | Skipped
Layout = tuple[Part, ...]


def either(options: Sequence[Layout]) -> Layout:
    if len(options) == 1:
        return options[0]
    return (Either(tuple(options)),)


def skipped_sentences(layout: Layout) -> set[int]:
    skipped = {part.sentence for part in layout if isinstance(part, Skipped)}
    inner = (skipped_sentences(part.body) for part in layout if isinstance(part, Repeat))
    return skipped.union(*inner)


def lines_of(
    layout: Layout, within: tuple[Repeat, ...] = ()
) -> Iterator[tuple[Line, tuple[Repeat, ...], bool]]:
    """Each line of a chosen layout, the repeats around it, and whether it is a kind of query."""
    for part in layout:
        if isinstance(part, Line):
            yield part, within, False
        elif isinstance(part, Repeat):
            yield from lines_of(part.body, (*within, part))
        elif isinstance(part, OneOf):
            yield from ((line, within, True) for line in part.lines)
