"""`Table`, which holds one input by columns, and `Rows`, a selection of its rows.

A column holds a field's values for the whole input, end to end. So two tests with the arrays `1 2`
and `3` have the column [1, 2, 3], and the array's scope has the counts [2, 1].
"""

from collections.abc import Sequence
from itertools import accumulate, chain, pairwise, repeat
from typing import Any

from harness.inputs.spec.model import Field, Scope

Column = list[Any]
Values = Any
"""A list with a value for each row, or a single value that stands for all of them."""


class Table:
    """The values of each field, and for each scope how many rows each row of its parent has."""

    __slots__ = ("_owners", "columns", "counts", "totals")

    def __init__(self, root: Scope) -> None:
        self.columns: dict[Field, Column] = {}
        self.counts: dict[Scope, list[int]] = {root: [1]}
        self.totals = {root: 1}
        self._owners: dict[tuple[Scope, Scope], list[int]] = {}

    def open(self, scope: Scope, counts: list[int]) -> None:
        """Sets how many rows the scope has under each row of its parent."""
        self.counts[scope] = counts
        self.totals[scope] = sum(counts)
        if self._owners:
            self._owners = {}

    def copy(self) -> "Table":
        """Returns a shallow copy. The columns are shared, so replace one rather than change it."""
        root = next(iter(self.counts))
        twin = Table(root)
        twin.columns, twin.counts = dict(self.columns), dict(self.counts)
        twin.totals = dict(self.totals)
        return twin

    def starts(self, scope: Scope, outer: Scope) -> list[int]:
        """Returns where the rows under each row of `outer` start in `scope`, and then the end."""
        if self.totals[outer] == 1:
            return [0, self.totals[scope]]
        if scope.parent is outer:
            return [0, *accumulate(self.counts[scope])]
        boundaries = list(range(self.totals[outer] + 1))
        for step in scope.chain[len(outer.chain) :]:
            sums = [0, *accumulate(self.counts[step])]
            if step.parent is outer:
                boundaries = sums
            else:
                boundaries = [sums[edge] for edge in boundaries]
        return boundaries

    def spans(self, scope: Scope, outer: Scope) -> list[tuple[int, int]]:
        """Returns the (start, stop) of the rows of `scope` under each row of `outer`."""
        if self.totals[outer] == 1:
            return [(0, self.totals[scope])]
        return list(pairwise(self.starts(scope, outer)))

    def groups(self, values: Column, scope: Scope, outer: Scope) -> list[Column]:
        """Splits a column of `scope` into one list for each row of `outer`."""
        if self.totals[outer] == 1:
            return [values]
        return [values[start:stop] for start, stop in self.spans(scope, outer)]

    def owners(self, scope: Scope, outer: Scope) -> list[int]:
        """Returns, for each row of `scope`, the row of `outer` that it is under."""
        if (scope, outer) not in self._owners:
            sizes = [stop - start for start, stop in self.spans(scope, outer)]
            rows = chain.from_iterable(map(repeat, range(len(sizes)), sizes))
            self._owners[scope, outer] = list(rows)
        return self._owners[scope, outer]


class Rows:
    """The rows on which an expression is evaluated: all those of a scope, or the picked ones."""

    __slots__ = ("picked", "scope", "table")

    def __init__(self, table: Table, scope: Scope, picked: Sequence[int] | None = None) -> None:
        self.table = table
        self.scope = scope
        self.picked = picked

    def __len__(self) -> int:
        if self.picked is None:
            return self.table.totals[self.scope]
        return len(self.picked)

    def of(self, field: Field) -> Values:
        """Returns the field's value on each of these rows."""
        column = self.table.columns[field]
        if len(column) == 1:
            return column[0]
        is_whole = field.scope is self.scope and self.picked is None
        if is_whole:
            return column
        return self.spread(column, field.scope)

    def places(self, scope: Scope) -> Values:
        """Returns, for each of these rows, its index from 1 within its list in `scope`."""
        ranges = (range(1, count + 1) for count in self.table.counts[scope])
        return self.spread(list(chain.from_iterable(ranges)), scope)

    def spread(self, values: Column, scope: Scope) -> Values:
        """Broadcasts a column of `scope`, which is this scope or an ancestor, onto these rows."""
        if len(values) == 1:
            return values[0]
        picked = self.picked
        if scope is not self.scope:
            owners = self.table.owners(self.scope, scope)
            if picked is None:
                picked = owners
            else:
                picked = [owners[row] for row in picked]
        if picked is None:
            return values
        return [values[row] for row in picked]

    def listed(self, values: Values) -> Column:
        """Returns the values as a list, repeating a single value for each row."""
        if type(values) is list:
            return values
        return [values] * len(self)


def listed(values: Values, rows: int) -> Column:
    """Returns the values as a list, repeating a single value `rows` times."""
    if type(values) is list:
        return values
    return [values] * rows
