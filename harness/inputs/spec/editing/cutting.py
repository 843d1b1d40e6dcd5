"""Deletes items from a table: the rows, columns, letters or vertices that a size counts."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from itertools import compress

from harness.inputs.spec.expressions import polynomials as P
from harness.inputs.spec.model import Field, Scope
from harness.inputs.spec.sampling.roles import AnnotatedPlan
from harness.inputs.spec.solving.steps import Pair, Step
from harness.inputs.spec.table import Table
from harness.inputs.union_find import heirs


def linear_count(scope: Scope, size: Field) -> tuple[int, int] | None:
    """Returns (slope, shift) if the scope's count is `slope * size + shift`, with slope > 0."""
    if not scope.count:
        return None
    parts = P.linear(P.poly(scope.count), size)
    if not parts:
        return None
    slope, shift = map(P.value_of, parts)
    if slope and slope > 0:
        return slope, shift or 0
    return None


class Cut:
    """Deletes some of the items that one value of `size` counts, and renumbers indexes to them.

    The result may break other rules, which the builder then repairs.
    """

    def __init__(self, plan: AnnotatedPlan, table: Table, size: Field, row: int) -> None:
        self._plan, self._old, self._size, self._row = plan, table, size, row
        self._pointers: list[Step] = []
        """The columns whose values are indexes of the items, such as the ends of edges."""
        for step in plan.steps:
            scope = step.field.scope
            is_index = plan.role(step).indexes is size
            if is_index and scope in table.totals and size.scope in scope.chain:
                self._pointers.append(step)

    def _rows(self, scope: Scope) -> range:
        """Returns the rows of a scope that lie under this value of the size."""
        return range(*self._old.spans(scope, self._size.scope)[self._row])

    def _first_label(self, step: Step) -> int:
        """Returns the value by which a column of indexes names the first item."""
        if step.pair:
            return step.pair.first
        return min(1, step.least)

    def mentioned(self) -> list[int]:
        """Returns the items, numbered from 0, that some index refers to."""
        columns = self._old.columns
        count = columns[self._size][self._row]
        places = {
            columns[step.field][row] - self._first_label(step)
            for step in self._pointers
            for row in self._rows(step.field.scope)
        }
        return sorted(place for place in places if 0 <= place < count)

    def keeping(self, kept: Sequence[int], merge: bool) -> Table:
        """Returns the table with only the `kept` items, which are in ascending order.

        An index of a deleted item moves to a neighbour if `merge`. Otherwise its row is deleted.
        """
        table, size = self._old.copy(), self._size
        is_kept = set(kept)
        deleted: dict[Scope, set[int]] = {}
        merged: dict[int, int] = {}
        for pair in self._plan.pairs:
            if merge and pair.is_graph and self._plan.step_of(pair.tail) in self._pointers:
                deleted[pair.tail.scope] = self._contract(pair, is_kept, merged)

        # Renumber the indexes.
        for step in self._pointers:
            field, first = step.field, self._first_label(step)
            column = table.columns[field] = list(table.columns[field])
            for row in self._rows(field.scope):
                place = column[row] - first
                if not merge and place not in is_kept and field.scope is not size.scope:
                    deleted.setdefault(field.scope, set()).add(row)
                if place >= 0:
                    # The new number of the nearest kept item at or before it, or else of the first.
                    column[row] = first + max(0, bisect_right(kept, merged.get(place, place)) - 1)

        _set(table, size, self._row, len(kept))
        if size.string and not size.string.letters:
            text = table.columns[size.string][self._row]
            _set(table, size.string, self._row, "".join(text[place] for place in kept))

        # A deleted branch of a `one of` takes its row of the enclosing repeat with it.
        for scope, rows in list(deleted.items()):
            while scope.is_branch and scope.parent:
                owners = self._old.owners(scope, scope.parent)
                scope, rows = scope.parent, {owners[row] for row in rows}
                deleted.setdefault(scope, set()).update(rows)

        for scope in self._plan.model.scopes:
            linear = linear_count(scope, size)
            if scope in deleted and not linear:
                self._lower_count(table, scope, deleted[scope])
            elif scope not in deleted and linear:
                deleted[scope] = self._rows_of_deleted_items(scope, is_kept, *linear)
        return self._without(table, deleted)

    def _contract(self, pair: Pair, kept: Collection[int], merged: dict[int, int]) -> set[int]:
        """Contracts each deleted vertex into a neighbour, which it records in `merged`.

        Returns the rows of the edges that are lost.
        """
        columns, rows = self._old.columns, self._rows(pair.tail.scope)
        ends = {
            r: (columns[pair.tail][r] - pair.first, columns[pair.head][r] - pair.first)
            for r in rows
        }
        heir = heirs(ends.values(), kept.__contains__)

        deleted, seen = set(), set()
        for row, (a, b) in ends.items():
            merged[a], merged[b] = edge = heir(a), heir(b)
            key = frozenset(edge) if "simple" in pair.properties else edge
            is_twice = key in seen and pair.properties & {"simple", "unique"}
            is_new_loop = edge[0] == edge[1] and a != b
            if is_new_loop or edge[0] not in kept or is_twice:
                deleted.add(row)
            seen.add(key)
        return deleted

    def _rows_of_deleted_items(
        self, scope: Scope, kept: Collection[int], slope: int, shift: int
    ) -> set[int]:
        """Returns the rows to delete from a scope whose count is `slope * size + shift`."""
        assert scope.parent
        spans = self._old.spans(scope, scope.parent)
        count = self._old.columns[self._size][self._row]
        # In a list that is one short, as of parents, the first item has no row.
        offset = min(0, shift)
        deleted = set()
        for parent in self._rows(scope.parent):
            start, stop = spans[parent]
            for row in range(start, stop):
                place = (row - start - offset) // slope
                if place < count and place not in kept:
                    deleted.add(row)
        return deleted

    def _lower_count(self, table: Table, scope: Scope, rows: Collection[int]) -> None:
        """Subtracts deleted rows from the field that counts them, such as m for edges."""
        if not scope.count or scope.is_branch:
            return
        for field in scope.count.fields():
            if field.scope is not scope.parent:
                continue
            linear = linear_count(scope, field)
            if not linear:
                continue
            slope, _ = linear
            if slope == 1:
                column = table.columns[field] = list(table.columns[field])
                owners = self._old.owners(scope, field.scope)
                for row in rows:
                    column[owners[row]] -= 1
                return

    def _without(self, table: Table, deleted: dict[Scope, set[int]]) -> Table:
        """Removes these rows from the table, with all the rows under them."""
        stays: dict[Scope, list[bool]] = {}
        for scope in self._plan.model.scopes:
            parent, rows = scope.parent or scope, deleted.get(scope, set())
            if not rows and parent not in stays:
                continue
            mask, counts = list[bool](), []
            for owner, (start, stop) in enumerate(self._old.spans(scope, parent)):
                if parent in stays and not stays[parent][owner]:
                    mask += [False] * (stop - start)
                else:
                    own = [row not in rows for row in range(start, stop)]
                    mask += own
                    counts.append(sum(own))
            stays[scope] = mask
            table.open(scope, counts)

        for field, column in table.columns.items():
            if field.scope in stays:
                table.columns[field] = list(compress(column, stays[field.scope]))
        return table


def _set(table: Table, field: Field, row: int, value: int | str) -> None:
    """Sets one value in a copy of its column, as tables share their columns."""
    column = table.columns[field] = list(table.columns[field])
    column[row] = value
