"""Reading a sample by a layout."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from harness.inputs.draft.layout import ROW, Field, Item, Line, Repeat, Row, Scope, Size

_LONGEST_COUNT = 18


def whole(token: str) -> int:
    """The value of a token that could be a count, or else -1."""
    plain = token.isascii() and token.isdigit() and (token[0] != "0" or token == "0")
    if plain and len(token) <= _LONGEST_COUNT:
        return int(token)
    return -1


@dataclass(frozen=True)
class Group:
    """The values of a field in one array, table or test, and the numbers known before them."""

    scope: Scope
    tokens: list[str]


class Reader:
    """A place in a sample that has no blank rows. After a failed `read` it is of no more use."""

    def __init__(self, rows: Sequence[Row], at: int = 0, scope: Scope | None = None) -> None:
        self.rows = rows
        self.at = at
        self.scope = dict(scope or {})

    @property
    def left(self) -> int:
        return len(self.rows) - self.at

    @property
    def row(self) -> Row:
        if self.at < len(self.rows):
            return self.rows[self.at]
        return ()

    def copy(self) -> "Reader":
        return Reader(self.rows, self.at, self.scope)

    def read(self, item: Item) -> bool:
        if isinstance(item, Line):
            return self._line(item, self.row)
        if isinstance(item, Repeat):
            return self._repeat(item)
        line = item.options.get(self.row[0]) if self.row else None
        return line is not None and self._line(line, self.row[1:], keyed=True)

    def take_start(self, singles: Line) -> None:
        """Learn the first values of the next row, and stay before it."""
        for field, token in zip(singles.fields, self.row, strict=False):
            self._take(field, [token])

    def _line(self, line: Line, row: Row, keyed: bool = False) -> bool:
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
        if not (width or keyed):
            return True  # An empty array's line is blank, so it is not among the rows.
        self.at += 1
        return width == len(row)

    def _take(self, field: Field, tokens: Row) -> None:
        if field.size:
            return
        if (value := whole(tokens[0])) >= 0:
            self.scope[field] = value
        else:
            self.scope.pop(field, None)

    def _repeat(self, repeat: Repeat) -> bool:
        outer, stop = dict(self.scope), repeat.stop
        if not repeat.outer_counts <= outer.keys():
            return False  # Even if there are no rounds: a count must be a number in every sample.
        if isinstance(stop, Size):
            count = stop.value(outer)
            fits = 0 <= count <= self.left and all(
                self._once(repeat, row) for row in range(1, count + 1)
            )
        else:
            fits, row = True, 0
            while fits and self.left and tuple(self.row) != stop:
                row += 1
                fits = self._once(repeat, row)
            if stop:
                fits = fits and self.left > 0
                self.at += 1
        self.scope = outer
        return fits

    def _once(self, repeat: Repeat, row: int) -> bool:
        start, self.scope[ROW] = self.at, row
        return all(map(self.read, repeat.body)) and self.at > start


class Recorder(Reader):
    """A reader that keeps each field's values."""

    def __init__(self, rows: Sequence[Row], groups: defaultdict[Field, list[Group]]) -> None:
        super().__init__(rows)
        self._groups = groups
        self._open: dict[Field, Group] = {}

    def _take(self, field: Field, tokens: Row) -> None:
        if field.size or field not in self._open:
            self._start(field)
        self._open[field].tokens.extend(tokens)
        super()._take(field, tokens)

    def _repeat(self, repeat: Repeat) -> bool:
        outer, self._open = self._open, {}
        if repeat.is_table and isinstance(line := repeat.body[0], Line):
            for field in line.fields:  # A table without rows is evidence too.
                if not field.size:
                    self._start(field)
        fits = super()._repeat(repeat)
        self._open = outer
        return fits

    def _once(self, repeat: Repeat, row: int) -> bool:
        if not repeat.is_table:
            self._open = {}
        outer = dict(self.scope)
        fits = super()._once(repeat, row)
        self.scope = outer  # A round's numbers bound nothing in the next.
        return fits

    def _start(self, field: Field) -> None:
        self._open[field] = Group(dict(self.scope), [])
        self._groups[field].append(self._open[field])
