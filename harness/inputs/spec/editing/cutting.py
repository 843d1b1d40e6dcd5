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
    """(slope, shift), if the scope's count is `slope * size + shift`."""
    parts = P.linear(P.poly(scope.count), size) if scope.count else None
    if parts:
        slope, shift = map(P.value_of, parts)
    else:
        slope, shift = (None, None)
    if slope and slope > 0:
        return (slope, shift or 0)
    return None


class Cut:
    """A deletion among the items that one value of `size` counts. The builder repairs the rest."""

    def __init__(self, plan: AnnotatedPlan, table: Table, size: Field, row: int) -> None:
        self._plan, self._old, self._size, self._row = plan, table, size, row
        self._pointers = [
            s for s in plan.steps if plan.role(s).indexes is size and s.field.scope in table.totals
        ]
        self._pointers = [s for s in self._pointers if size.scope in s.field.scope.chain]

    def _rows(self, scope: Scope) -> range:
        return range(*self._old.spans(scope, self._size.scope)[self._row])

    def _first(self, step: Step) -> int:
        if step.pair:
            return step.pair.first
        return min(1, step.least)

    def mentioned(self) -> list[int]:
        """The items, numbered from 0, that some index refers to."""
        count, columns = self._old.columns[self._size][self._row], self._old.columns
        places = {
            columns[step.field][row] - self._first(step)
            for step in self._pointers
            for row in self._rows(step.field.scope)
        }
        return sorted(place for place in places if 0 <= place < count)

    def keeping(self, kept: Sequence[int], merge: bool) -> Table:
        """The table with only these items.

        An index of a deleted item moves to a neighbour if `merge`. Otherwise its row is deleted.
        """
        table, size = self._old.copy(), self._size
        is_kept, gone = set(kept), dict[Scope, set[int]]()
        merged: dict[int, int] = {}
        for pair in self._plan.pairs:
            if merge and pair.is_graph and self._plan.step_of(pair.tail) in self._pointers:
                gone[pair.tail.scope] = self._contract(pair, is_kept, merged)
        for step in self._pointers:
            field, first = step.field, self._first(step)
            column = table.columns[field] = list(table.columns[field])
            for row in self._rows(field.scope):
                place = column[row] - first
                if not merge and place not in is_kept and field.scope is not size.scope:
                    gone.setdefault(field.scope, set()).add(row)
                if place >= 0:
                    column[row] = first + max(0, bisect_right(kept, merged.get(place, place)) - 1)
        _set(table, size, self._row, len(kept))
        if size.string and not size.string.letters:
            text = table.columns[size.string][self._row]
            _set(table, size.string, self._row, "".join(text[place] for place in kept))
        for scope, rows in list(gone.items()):
            while scope.is_branch and scope.parent:
                owners = self._old.owners(scope, scope.parent)
                scope, rows = scope.parent, {owners[row] for row in rows}
                gone.setdefault(scope, set()).update(rows)
        for scope in self._plan.model.scopes:
            if scope in gone and not linear_count(scope, size):
                self._lower_count(table, scope, gone[scope])
            elif scope not in gone and (line := linear_count(scope, size)):
                gone[scope] = self._by_place(scope, is_kept, *line)
        return self._without(table, gone)

    def _contract(self, pair: Pair, kept: Collection[int], merged: dict[int, int]) -> set[int]:
        """Contracts each deleted vertex into a neighbour. Gives the rows of the lost edges."""
        columns, rows = self._old.columns, self._rows(pair.tail.scope)
        ends = {
            r: (columns[pair.tail][r] - pair.first, columns[pair.head][r] - pair.first)
            for r in rows
        }
        heir = heirs(ends.values(), kept.__contains__)
        gone, seen = set(), set()
        for row, (a, b) in ends.items():
            merged[a], merged[b] = edge = heir(a), heir(b)
            key = frozenset(edge) if "simple" in pair.kinds else edge
            is_twice = key in seen and pair.kinds & {"simple", "unique"}
            if (edge[0] == edge[1] and a != b) or edge[0] not in kept or is_twice:
                gone.add(row)
            seen.add(key)
        return gone

    def _by_place(self, scope: Scope, kept: Collection[int], slope: int, shift: int) -> set[int]:
        assert scope.parent
        spans, count = (
            self._old.spans(scope, scope.parent),
            self._old.columns[self._size][self._row],
        )
        return {
            row
            for start, stop in (spans[parent] for parent in self._rows(scope.parent))
            for row in range(start, stop)
            if (place := (row - start - min(0, shift)) // slope) < count and place not in kept
        }

    def _lower_count(self, table: Table, scope: Scope, rows: Collection[int]) -> None:
        for field in scope.count.fields() if scope.count and not scope.is_branch else ():
            if field.scope is scope.parent and (linear_count(scope, field) or (0,))[0] == 1:
                column = table.columns[field] = list(table.columns[field])
                owners = self._old.owners(scope, field.scope)
                for row in rows:
                    column[owners[row]] -= 1
                return

    def _without(self, table: Table, gone: dict[Scope, set[int]]) -> Table:
        stays: dict[Scope, list[bool]] = {}
        for scope in self._plan.model.scopes:
            parent, rows = scope.parent or scope, gone.get(scope, set())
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
    column = table.columns[field] = list(table.columns[field])
    column[row] = value
