"""All the values that the samples give each field of a layout."""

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
    """What the tokens of a column are."""

    INTEGER = auto()
    DECIMAL = auto()
    WORD = auto()


@dataclass(frozen=True, eq=False)
class Column:
    """A field, where it stands, and its values in the samples."""

    field: Field
    line: Line
    repeat: Repeat | None
    groups: list[Group]
    is_count: bool
    before: tuple["Column", ...]

    @property
    def is_list(self) -> bool:
        """An array, or a column of a table: not a number that each test has once."""
        return bool(self.field.size) or self.in_table

    @property
    def in_table(self) -> bool:
        return self.repeat is not None and self.repeat.is_table

    @property
    def length(self) -> Size | None:
        """How many values each group has, if the layout says."""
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
        """The values in each group. None at all unless every one is an integer."""
        groups = self.groups if self.kind is Kind.INTEGER else []
        return [list(map(int, group.tokens)) for group in groups]

    @cached_property
    def extremes(self) -> tuple[str, str]:
        return min(self.tokens, key=Decimal), max(self.tokens, key=Decimal)

    @cached_property
    def earlier(self) -> list[Field]:
        """The whole numbers that come before it in every sample."""
        return [
            column.field
            for column in self.before
            if not (self.in_table and column.line is self.line)
            and all(column.field in group.scope for group in self.groups)
            and column.kind is Kind.INTEGER
        ]

    @cached_property
    def word_lengths(self) -> list[Field]:
        """The earlier numbers that give the length of every token."""
        return [
            field
            for field in self.earlier
            if all(set(map(len, g.tokens)) <= {g.scope[field]} for g in self.groups)
        ]

    def _is_grid_of_digits(self) -> bool:
        alone = len(self.line.fields) == 1 and not self.field.size
        lengths = set(map(len, self.tokens))
        binary = all(set(token) <= set("01") for token in self.tokens)
        telling = len(lengths) > 1 or max(lengths) > 3 or (binary and max(lengths) > 1)
        return alone and telling and not self.is_count and bool(self.word_lengths)


def columns_of(layout: Layout, samples: Sequence[Sequence[Row]]) -> list[Column]:
    """In reading order. The layout must read every sample."""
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
