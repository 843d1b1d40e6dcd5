"""Moves and joins the rows of tables, each with all the rows under it."""

from collections.abc import Iterator, Sequence

from harness.inputs.mutation.lists import Join, concatenated, picked, with_endings
from harness.inputs.spec.model import Field, Model, Scope
from harness.inputs.spec.sampling.builder import set_strings
from harness.inputs.spec.table import Table


def counted_scopes(model: Model, sizes: Sequence[Field]) -> list[Scope]:
    """Returns the outermost scopes whose counts depend on any of the sizes."""
    found: list[Scope] = []
    for scope in model.scopes:
        is_counted = scope.count and any(size in scope.count.fields() for size in sizes)
        if is_counted and not any(outer in found for outer in scope.chain):
            found.append(scope)
    return found


def rearranged(model: Model, old: Table, size: Field, row: int, picks: Sequence[int]) -> Table:
    """Returns a table in which the items that one value of `size` counts are those at `picks`."""
    table, count = old.copy(), old.columns[size][row]
    table.columns[size] = [*old.columns[size][:row], len(picks), *old.columns[size][row + 1 :]]
    for scope in counted_scopes(model, [size]):
        assert scope.parent
        parents = range(*old.spans(scope.parent, size.scope)[row])
        groups: list[Sequence[int]] = [range(*span) for span in old.spans(scope, scope.parent)]
        for parent in parents:
            groups[parent] = picked(groups[parent], count, picks)
        _gather(model, old, table, scope, groups)
    return table


def _gather(
    model: Model, old: Table, table: Table, scope: Scope, groups: Sequence[Sequence[int]]
) -> None:
    """Gives each row of the scope's parent a group of the old rows."""
    rows = concatenated(groups, None)
    table.open(scope, list(map(len, groups)))
    for field, values in old.columns.items():
        if field.scope is scope:
            table.columns[field] = [values[row] for row in rows]
    for inner in model.scopes:
        if inner.parent is scope:
            own = [range(*span) for span in old.spans(inner, scope)]
            _gather(model, old, table, inner, [own[row] for row in rows])


def joined(
    model: Model, first: Table, parts: Sequence[Table], join: Join, names: Sequence[Field]
) -> Table:
    """Returns `first`, with each of its lists replaced by those of all the parts, end to end.

    The strings of the fields in `names` get suffixes, so that those of different parts differ.
    """
    table, sizes = first.copy(), [count.place for count in join.counts]
    offsets = {column.place: own for column, own in join.offsets.items()}
    for size in sizes:
        table.columns[size] = [sum(sum(part.columns[size]) for part in parts)]
        string = size.string
        if string and not string.letters:
            pieces = concatenated([part.columns[string] for part in parts], None)
            table.columns[string] = ["".join(pieces)]

    for outer in counted_scopes(model, sizes):
        assert outer.parent
        if first.totals[outer.parent] != 1:
            continue  # The rows of a matrix get longer, which the builder does by repeating them.
        table.open(outer, [sum(part.totals[outer] for part in parts)])
        for scope in _scopes_under(model, outer):
            table.open(scope, concatenated([part.counts[scope] for part in parts], None))
        for field in first.columns:
            if outer in field.scope.chain:
                columns = [part.columns[field] for part in parts]
                table.columns[field] = concatenated(columns, offsets.get(field))
        for field in names:
            if outer in field.scope.chain:
                set_strings(field, table, with_endings([part.columns[field] for part in parts]))
    return table


def _scopes_under(model: Model, outer: Scope) -> Iterator[Scope]:
    return (scope for scope in model.scopes if outer in scope.chain[:-1])
