"""The order in which fields are made: counts before rows, and outer names before inner ones."""

from collections.abc import Iterable, Set

from harness.inputs.spec.errors import BadSpec
from harness.inputs.spec.expressions.operators import row_arguments
from harness.inputs.spec.model import Expr, Field, Kind, Model, Scope


def counted_by(scope: Scope) -> set[Field]:
    """Returns the fields that decide how many rows a scope has."""
    return {field for step in scope.chain if step.count for field in step.count.fields()}


def _row_fields(expr: Expr) -> list[Field]:
    """Returns the fields of which an expression reads one value, rather than a whole list."""
    if expr.op == "field" and expr.field:
        return [expr.field]
    return [field for arg in row_arguments(expr) for field in _row_fields(arg)]


def making_order(model: Model, conditions: Iterable[Expr], sizes: Set[Field]) -> list[Field]:
    """Returns the fields in the order in which to generate them, by a topological sort.

    A field must follow those that give its row count or its length, and `conditions` add
    preferences. Raises `BadSpec` if the former make a cycle.
    """
    needs = {field: counted_by(field.scope) for field in model.fields}
    for field in model.fields:
        counts = [name for count in field.pattern_counts.values() for name in count.fields()]
        needs[field] |= {other for other in (field.length, field.letters, *counts) if other}

    # A preference is (later, earlier). Each is granted in turn, unless it would close a cycle.
    outer_first: list[tuple[Field, Field]] = []
    lists_first: list[tuple[Field, Field]] = []
    for condition in conditions:
        own = _row_fields(condition)
        lists = [field for field in condition.fields() if field not in own]
        # In `a[i] <= k`, k comes first and then bounds each row.
        nested = [(a, b) for a in own for b in own if b.scope in a.scope.chain[:-1]]
        outer_first = nested + outer_first
        # In `k <= sum(a)` the list comes first, as any list leaves room for some k.
        lists_first += [(a, b) for a in own for b in lists if a not in sizes]
    for later, earlier in dict.fromkeys(outer_first + lists_first):
        if not _depends(needs, earlier, later):
            needs[later].add(earlier)

    scopes = [model.root, *model.scopes]

    def rank(field: Field) -> tuple[int, int, int]:
        # A string is finished as soon as it can be, as that may change its length.
        if field.kind is Kind.TEXT:
            depth = 0
        else:
            depth = len(field.scope.chain)
        return depth, scopes.index(field.scope), field not in sizes

    order: dict[Field, None] = {}
    waiting = sorted(model.fields, key=rank)
    while waiting:
        ready = next((field for field in waiting if needs[field] <= order.keys()), None)
        if ready is None:
            name = waiting[0].name
            raise BadSpec(
                f"the size of {name} depends on itself; use len(s) in a rule", waiting[0].line
            )
        waiting.remove(ready)
        order[ready] = None
    return list(order)


def _depends(needs: dict[Field, set[Field]], field: Field, on: Field) -> bool:
    """Whether `field` is `on`, or needs it directly or indirectly."""
    reached, waiting = {field}, [field]
    while waiting:
        fresh = needs[waiting.pop()] - reached
        reached |= fresh
        waiting += fresh
    return on in reached
