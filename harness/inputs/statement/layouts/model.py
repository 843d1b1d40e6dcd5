"""The model of an input's layout as a statement describes it, with the statement's names.

Counts and widths are formulas in those names. Most classes here compare by identity.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Position(NamedTuple):
    """The index of a sentence, and of a phrase within it."""

    sentence: int
    phrase: int


NOWHERE = Position(-1, 0)
"""The position of a name that no sentence of the input introduces, as in a format block."""


@dataclass(frozen=True, eq=False)
class Variable:
    """A single value on a line, or a list of `count` values."""

    base: str
    """Its name without subscripts."""
    at: Position = NOWHERE
    fixed_subscripts: tuple[str, ...] = ()
    """The subscripts that are part of its name, as in `x_1 y_1 x_2 y_2`."""
    count: str = ""
    """A list's length. It is "" for a single value, and "?" for the rest of the line."""
    first: int = 1
    """The subscript of the first value of its list."""
    is_text: bool = False
    is_decimal: bool = False
    width: str = ""
    """A string's length, if the statement gives it."""
    has_subscript: bool = False
    """Whether the statement writes it as `a_i`, which tells it from an `a` in the same input."""
    is_named: bool = True
    """Whether the statement names it. If not, `base` is only a preferred name."""

    @property
    def spelling(self) -> str:
        """The name with its fixed subscripts appended: `x1` for `x_1`."""
        return "".join((self.base, *self.fixed_subscripts))


@dataclass(frozen=True, eq=False)
class Line:
    """A line of variables and literal words."""

    items: tuple[Variable | str, ...]
    is_guess: bool = False

    @property
    def variables(self) -> list[Variable]:
        return [item for item in self.items if isinstance(item, Variable)]


@dataclass(frozen=True, eq=False)
class Repeat:
    """Lines that are repeated `count` times. The count may also be `until end` or `until 0 0`."""

    count: str
    body: "Layout"
    is_tests: bool = False


@dataclass(frozen=True, eq=False)
class OneOf:
    """A choice among kinds of query. Each line starts with a literal word, its key."""

    lines: tuple[Line, ...]


@dataclass(frozen=True, eq=False)
class Either:
    """An open choice among layouts, the likeliest first. fitting.py settles it by the samples."""

    options: tuple["Layout", ...]


@dataclass(frozen=True, eq=False)
class Skipped:
    """A placeholder for a line that a sentence seemed to describe, but the samples do not have."""

    sentence: int


Part = Line | Repeat | OneOf | Either | Skipped
Layout = tuple[Part, ...]


def either(options: Sequence[Layout]) -> Layout:
    """Returns a layout that chooses among the options, or the option itself if there is one."""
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
    """Yields (line, enclosing repeats, whether it is a kind of query), skipping any `Either`."""
    for part in layout:
        if isinstance(part, Line):
            yield part, within, False
        elif isinstance(part, Repeat):
            yield from lines_of(part.body, (*within, part))
        elif isinstance(part, OneOf):
            yield from ((line, within, True) for line in part.lines)
