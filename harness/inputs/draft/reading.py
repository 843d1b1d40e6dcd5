"""Reads a sample by a layout, to test whether it fits or to record its values."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from harness.inputs.draft.layout import ROW, Field, Item, Line, Repeat, Row, Scope, Size

_MOST_COUNT_DIGITS = 18


def parse_count(token: str) -> int:
    """Returns the value of a token that could be a count, or else -1."""
    plain = token.isascii() and token.isdigit() and (token[0] != "0" or token == "0")
    if plain and len(token) <= _MOST_COUNT_DIGITS:
        return int(token)
    return -1


@dataclass(frozen=True)
class Group:
    """The values of a field in one array, table or test, and the numbers known before them."""

    scope: Scope
    tokens: list[str]


class Reader:
    """A cursor over the rows of a sample, which must have no blank rows.

    After a failed `read`, its state is undefined and it must be discarded.
    """

    def __init__(self, rows: Sequence[Row], at: int = 0, scope: Scope | None = None) -> None:
        self.rows = rows
        self.at = at
        self.scope = dict(scope or {})

    @property
    def rows_left(self) -> int:
        """The number of rows not yet read."""
        return len(self.rows) - self.at

    @property
    def row(self) -> Row:
        """The next row, or () at the end."""
        if self.at < len(self.rows):
            return self.rows[self.at]
        return ()

    def copy(self) -> "Reader":
        return Reader(self.rows, self.at, self.scope)

    def read(self, item: Item) -> bool:
        """Advances past one item, and returns whether the rows fit it."""
        if isinstance(item, Line):
            return self._read_line(item, self.row)
        if isinstance(item, Repeat):
            return self._read_repeat(item)
        if not self.row:
            return False
        line = item.options.get(self.row[0])
        return line is not None and self._read_line(line, self.row[1:], has_keyword=True)

    def take_start(self, singles: Line) -> None:
        """Adds the first values of the next row to the scope, without advancing."""
        for field, token in zip(singles.fields, self.row, strict=False):
            self._take(field, [token])

    def _read_line(self, line: Line, row: Row, has_keyword: bool = False) -> bool:
        """Reads one line. `has_keyword` means that a `one of` keyword has been taken off `row`."""
        width = 0
        for field in line.fields:
            if not field.size:
                count = 1
            elif field.size.template:
                count = field.size.value(self.scope)
            else:
                count = max(len(row) - width, 1)
            if count < 0 or width + count > len(row):
                return False
            self._take(field, row[width : width + count])
            width += count
        if not (width or has_keyword):
            return True  # An empty array's line is blank, so it is not among the rows.
        self.at += 1
        return width == len(row)

    def _take(self, field: Field, tokens: Row) -> None:
        """Puts a single value in the scope if it is a whole number, and removes it if not."""
        if field.size:
            return
        value = parse_count(tokens[0])
        if value >= 0:
            self.scope[field] = value
        else:
            self.scope.pop(field, None)

    def _read_repeat(self, repeat: Repeat) -> bool:
        outer = dict(self.scope)
        stop = repeat.stop
        if not repeat.outer_counts <= outer.keys():
            return False  # Even if there are no rounds: a count must be a number in every sample.
        if isinstance(stop, Size):
            count = stop.value(outer)
            fits = 0 <= count <= self.rows_left and all(
                self._read_round(repeat, round_number) for round_number in range(1, count + 1)
            )
        else:
            fits = True
            round_number = 0
            while fits and self.rows_left and tuple(self.row) != stop:
                round_number += 1
                fits = self._read_round(repeat, round_number)
            if stop:  # Step over the sentinel, which must be there.
                fits = fits and self.rows_left > 0
                self.at += 1
        self.scope = outer
        return fits

    def _read_round(self, repeat: Repeat, round_number: int) -> bool:
        """Reads one round of a repeat. A round that consumes no row fails."""
        start = self.at
        self.scope[ROW] = round_number
        return all(map(self.read, repeat.body)) and self.at > start


class Recorder(Reader):
    """A reader that appends each field's values to `groups`."""

    def __init__(self, rows: Sequence[Row], groups: defaultdict[Field, list[Group]]) -> None:
        super().__init__(rows)
        self._groups = groups
        self._open_groups: dict[Field, Group] = {}

    def _take(self, field: Field, tokens: Row) -> None:
        if field.size or field not in self._open_groups:
            self._start_group(field)
        self._open_groups[field].tokens.extend(tokens)
        super()._take(field, tokens)

    def _read_repeat(self, repeat: Repeat) -> bool:
        outer = self._open_groups
        self._open_groups = {}
        if repeat.is_table and isinstance(repeat.body[0], Line):
            for field in repeat.body[0].fields:  # A table without rows is evidence too.
                if not field.size:
                    self._start_group(field)
        fits = super()._read_repeat(repeat)
        self._open_groups = outer
        return fits

    def _read_round(self, repeat: Repeat, round_number: int) -> bool:
        if not repeat.is_table:
            self._open_groups = {}
        outer = dict(self.scope)
        fits = super()._read_round(repeat, round_number)
        self.scope = outer  # A round's numbers bound nothing in the next.
        return fits

    def _start_group(self, field: Field) -> None:
        self._open_groups[field] = Group(dict(self.scope), [])
        self._groups[field].append(self._open_groups[field])
