"""Random edits of an input's values, from nudging one to reshaping a column. No length changes."""

from collections.abc import Callable, Sequence
from typing import Any

from harness.inputs.dice import Dice
from harness.inputs.shapes import GRAPHS, NUMBERS, RANGES
from harness.inputs.view import Changes, Column, Pair, Structure

_EDITS_AT_ONCE = (1, 1, 1, 2, 2, 4)
"""How many edits one mutant gets. An entry that is listed twice is twice as likely."""
_MINOR_SHARE = 0.2
"""How often minor columns (see `Column.is_minor`) may be edited too."""
_WHOLE_SHARE = 0.25
"""How often an edit of a stretch takes the whole column."""


def changed_values(structure: Structure[object], dice: Dice) -> Changes:
    """Returns the changes made by a few random edits. They may pass a bound or break a rule."""
    editor = _Editor(structure, dice)
    if not structure.columns:
        return editor.changes
    editable_columns = [column for column in structure.columns if not column.is_minor]
    if not editable_columns or dice.random() < _MINOR_SHARE:
        editable_columns = list(structure.columns)
    for _ in range(dice.choice(_EDITS_AT_ONCE)):
        column = dice.choice(editable_columns)
        edit = dice.choice(_edits_for(column))
        edit(editor, column)
    return editor.changes


def random_stretch(length: int, dice: Dice) -> slice:
    """Returns a random slice of log-uniform width. Half of them touch an end of the list."""
    width = dice.log_scale(1, length)
    start = dice.choice((0, length - width, *dice.many(2, 0, length - width)))
    return slice(start, start + width)


class _Editor:
    """Accumulates the changes of one mutant. Each public method is one kind of edit."""

    def __init__(self, structure: Structure[object], dice: Dice) -> None:
        self.changes: dict[Column, list[Any]] = {}
        self._structure = structure
        self._dice = dice

    def nudge(self, column: Column) -> None:
        """Moves one value up or down, mostly by a little."""
        dice = self._dice
        reach = dice.choice((1, 2, 6, dice.log_scale(1, 1 + column.high - column.low)))
        values = self._values(column)
        row = self._random_row(column)
        values[row] += dice.choice((-1, 1)) * dice.between(1, reach)

    def replace(self, column: Column) -> None:
        self._values(column)[self._random_row(column)] = self._new_value(column)

    def fill(self, column: Column) -> None:
        """Gives a stretch one value."""
        stretch = self._random_stretch(column)
        self._values(column)[stretch] = [self._new_value(column)] * (stretch.stop - stretch.start)

    def count_up(self, column: Column) -> None:
        """Makes a stretch count up from about the lower bound, or down to it."""
        dice, stretch = self._dice, self._random_stretch(column)
        low, high = self._bounds(column)
        first = low + dice.between(0, 1)
        steps = range(stretch.stop - stretch.start)[:: dice.choice((1, 1, -1))]
        self._values(column)[stretch] = [min(high, first + step) for step in steps]

    def reshape(self, column: Column) -> None:
        """Fills a stretch with a random shape from `shapes/`."""
        dice, domain = self._dice, column.domain
        stretch = self._random_stretch(column)
        values = self._values(column)
        length = stretch.stop - stretch.start
        pairs = [pair for pair in self._structure.pairs if column in (pair.tail, pair.head)]
        if domain:
            places = NUMBERS.draw(dice).make(dice, length, 0, len(domain) - 1)
            values[stretch] = [domain[place % len(domain)] for place in places]
        elif pairs and dice.random() < 0.7:
            self._reshape_pair(dice.choice(pairs), stretch)
        else:
            low, high = self._bounds(column)
            if dice.random() < 0.5:
                low, high = min(values[stretch]), max(values[stretch])
            values[stretch] = NUMBERS.draw(dice).make(dice, length, low, high)

    def _reshape_pair(self, pair: Pair, stretch: slice) -> None:
        """Fills a stretch of a pair of columns with a random shape of graph or of ranges."""
        dice = self._dice
        tails, heads = self._values(pair.tail), self._values(pair.head)
        shift = pair.first - 1  # The shapes count from 1.
        vertices = min(max(*tails, *heads) - shift, 2 * len(tails))
        length = stretch.stop - stretch.start
        if pair.is_graph or dice.random() < 0.5:
            catalogue = GRAPHS
        else:
            catalogue = RANGES
        edges = catalogue.draw(dice).make(dice, max(1, vertices), length)[:length]
        for row, (tail, head) in enumerate(edges, stretch.start):
            tails[row], heads[row] = tail + shift, head + shift

    def reorder(self, column: Column) -> None:
        """Sorts, reverses, swaps or repeats rows: of one column, or of its whole table."""
        dice, values = self._dice, self._values(column)
        rows = list(range(len(values)))
        stretch = self._random_stretch(column)
        match dice.choice(("rise", "fall", "reverse", "swap", "repeat")):
            case "rise":
                rows[stretch] = sorted(rows[stretch], key=values.__getitem__)
            case "fall":
                rows[stretch] = sorted(rows[stretch], key=values.__getitem__, reverse=True)
            case "reverse":
                rows[stretch] = rows[stretch][::-1]
            case "swap":
                first, second = self._random_row(column), self._random_row(column)
                rows[first], rows[second] = second, first
            case "repeat":
                length = stretch.stop - stretch.start
                period = dice.log_scale(1, length)
                rows[stretch] = [stretch.start + step % period for step in range(length)]

        if dice.random() < 0.6:
            columns = self._table_columns(column)
        else:
            columns = [column]
        for moved_column in columns:
            old = self._values(moved_column)
            self.changes[moved_column] = [old[row] for row in rows]

    def shift(self, column: Column) -> None:
        """Adds a small number to a stretch of rows, or sets one row to another plus that number."""
        dice = self._dice
        stretch, source = self._random_stretch(column), self._random_row(column)
        distance = dice.choice((-1, 1)) * dice.log_scale(1, 8)
        copies_a_row = dice.random() < 0.5
        for moved_column in self._table_columns(column):
            if moved_column.domain:
                continue
            values = self._values(moved_column)
            if copies_a_row:
                values[stretch.start] = values[source] + distance
            else:
                values[stretch] = [value + distance for value in values[stretch]]

    def _new_value(self, column: Column) -> Any:
        """Returns a bound, a value at or next to one that the input has, or a uniform one."""
        dice = self._dice
        if column.domain:
            return dice.choice(column.domain)
        low, high = self._bounds(column)
        known_values = dice.choice([column.values, *column.relatives])
        near = dice.choice(known_values) + dice.choice((0, 0, -1, 1))
        return dice.choice((low, high, near, near, dice.between(low, high)))

    def _bounds(self, column: Column) -> tuple[int, int]:
        """Returns the (low, high) to draw from. A guessed upper bound is sometimes raised."""
        low, high = column.low, column.high
        if column.has_guessed_bounds:
            high = max(high, self._dice.choice((high, 2 * high + 1, len(column.values) + 1)))
        return low, high

    def _values(self, column: Column) -> list[Any]:
        """Returns the mutant's own copy of the column, to be changed in place."""
        if column not in self.changes:
            self.changes[column] = list(column.values)
        return self.changes[column]

    def _random_row(self, column: Column) -> int:
        return self._dice.between(0, len(column.values) - 1)

    def _random_stretch(self, column: Column) -> slice:
        if self._dice.random() < _WHOLE_SHARE:
            return slice(0, len(column.values))
        return random_stretch(len(column.values), self._dice)

    def _table_columns(self, column: Column) -> Sequence[Column]:
        if column.table is None:
            return [column]
        return [other for other in self._structure.columns if other.table == column.table]


def _edits_for(column: Column) -> Sequence[Callable[[_Editor, Column], None]]:
    """Returns the edits that apply to a column. One that is listed twice is twice as likely."""
    edits = [_Editor.replace, _Editor.reshape]
    is_list = len(column.values) > 1
    if is_list:
        edits += [_Editor.replace, _Editor.fill, _Editor.reorder]
    if not column.domain:
        edits += [_Editor.nudge]
    if is_list and not column.domain:
        edits += [_Editor.count_up, _Editor.shift]
    return edits
