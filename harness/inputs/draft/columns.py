"""Collects the values that the samples give each field of a layout."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from functools import cached_property

from harness.inputs.draft.layout import Field, Layout, Line, Repeat, Row, Size, counts_in, walk
from harness.inputs.draft.reading import Group, Recorder

_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,19}")
_DECIMAL = re.compile(r"-?(0|[1-9][0-9]{0,19})(\.[0-9]{1,18})?")


class Kind(Enum):
    """The type of a column's tokens."""

    INTEGER = auto()
    DECIMAL = auto()
    WORD = auto()


@dataclass(frozen=True, eq=False)
class Column:
    """A field, its place in the layout, and its values in the samples."""

    field: Field
    line: Line
    repeat: Repeat | None
    """The innermost repeat around its line."""
    groups: list[Group]
    is_count: bool
    """Whether a size in the layout uses this field."""
    earlier_columns: tuple["Column", ...]
    """The columns that are read earlier."""

    @property
    def is_list(self) -> bool:
        """Whether it is an array or a table's column, and not a value that each test has once."""
        return bool(self.field.size) or self.in_table

    @property
    def in_table(self) -> bool:
        return self.repeat is not None and self.repeat.is_table

    @property
    def length(self) -> Size | None:
        """The number of values in each group, if the layout gives it."""
        if self.field.size:
            return self.field.size
        if self.repeat and self.repeat.body == (self.line,) and isinstance(self.repeat.stop, Size):
            return self.repeat.stop
        return None

    @cached_property
    def tokens(self) -> set[str]:
        return {token for group in self.groups for token in group.tokens}

    @cached_property
    def kind(self) -> Kind:
        if all(map(_INTEGER.fullmatch, self.tokens)):
            if self._is_grid_of_digits():
                return Kind.WORD
            return Kind.INTEGER
        if all(map(_DECIMAL.fullmatch, self.tokens)) and any("." in t for t in self.tokens):
            return Kind.DECIMAL
        return Kind.WORD

    @cached_property
    def integers(self) -> list[list[int]]:
        """The values of each group, or an empty list if this is not a column of integers."""
        if self.kind is not Kind.INTEGER:
            return []
        return [list(map(int, group.tokens)) for group in self.groups]

    @cached_property
    def extremes(self) -> tuple[str, str]:
        """The (min, max) pair of a numeric column, as the samples spell them."""
        return min(self.tokens, key=Decimal), max(self.tokens, key=Decimal)

    @cached_property
    def earlier_integers(self) -> list[Field]:
        """The integer fields that precede this one in every sample, and so may bound it."""
        return [
            column.field
            for column in self.earlier_columns
            if not (self.in_table and column.line is self.line)
            and all(column.field in group.scope for group in self.groups)
            and column.kind is Kind.INTEGER
        ]

    @cached_property
    def length_fields(self) -> list[Field]:
        """The earlier fields whose value equals the length of every token."""
        return [
            field
            for field in self.earlier_integers
            if all(set(map(len, g.tokens)) <= {g.scope[field]} for g in self.groups)
        ]

    def _is_grid_of_digits(self) -> bool:
        """Whether tokens that parse as integers are really strings, such as rows of 0s and 1s."""
        is_alone = len(self.line.fields) == 1 and not self.field.size
        lengths = set(map(len, self.tokens))
        is_binary = all(set(token) <= set("01") for token in self.tokens)
        looks_like_text = len(lengths) > 1 or max(lengths) > 3 or (is_binary and max(lengths) > 1)
        return is_alone and looks_like_text and not self.is_count and bool(self.length_fields)


def columns_of(layout: Layout, samples: Sequence[Sequence[Row]]) -> list[Column]:
    """Returns a column for each field, in reading order. The layout must read every sample."""
    groups: defaultdict[Field, list[Group]] = defaultdict(list)
    for rows in samples:
        recorder = Recorder(rows, groups)
        for item in layout:
            recorder.read(item)

    counts = counts_in(layout)
    columns: list[Column] = []
    for item, repeat in walk(layout):
        if not isinstance(item, Line):
            continue
        for field in item.fields:
            columns.append(Column(field, item, repeat, groups[field], field in counts, (*columns,)))
    return columns
