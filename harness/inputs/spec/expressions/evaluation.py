"""Compiles expressions into closures that evaluate them on whole columns at a time."""

from collections.abc import Callable, Sequence
from itertools import chain, repeat
from typing import Any

from harness.inputs.spec.expressions.operators import (
    LEAVES,
    ROW_OPERATORS,
    Reach,
    operator_of,
    row_arguments,
)
from harness.inputs.spec.expressions.patterns import Pattern
from harness.inputs.spec.model import Expr, Field, Kind, Scope
from harness.inputs.spec.table import Column, Rows, Table, Values

Evaluate = Callable[[Rows], Values]
CountRows = Callable[[Table], list[int]]


def compile_expr(expr: Expr) -> Evaluate:
    """Returns a function that evaluates the expression on some rows of a table."""
    if expr.op in LEAVES:
        return _compile_leaf(expr)
    operator = operator_of(expr)
    if operator.reach is Reach.LIST:
        return _compile_list_operator(operator.value, expr)
    if operator.reach is Reach.LOOKUP:
        return _compile_lookup_operator(operator.value, expr)

    first, *others = expr.args
    if expr.op == "in":
        options = {option.value for option in others}
        return _compile_row_operator(options.__contains__, [compile_expr(first)])
    if len(others) == 1 and others[0].op == "constant":
        return _compile_with_constant(operator.value, compile_expr(first), others[0].value)
    return _compile_row_operator(operator.value, [compile_expr(arg) for arg in expr.args])


def _compile_leaf(expr: Expr) -> Evaluate:
    op, _, value, field, scope = expr
    if op == "constant":
        return lambda rows: value
    if op == "place":
        assert scope
        return lambda rows: rows.places(scope)
    assert field
    if op == "field":
        return lambda rows: rows.of(field)

    find = compile_lookup(expr)
    if op == "exists":
        return lambda rows: [row >= 0 for row in find(rows)]
    missing = "" if field.kind is Kind.TEXT else 0

    def at(rows: Rows) -> Values:
        column = rows.table.columns[field]
        return [column[row] if row >= 0 else missing for row in find(rows)]

    return at


def _compile_with_constant(
    function: Callable[..., Any], first: Evaluate, constant: int | str
) -> Evaluate:
    def with_constant(rows: Rows) -> Values:
        values = first(rows)
        if type(values) is list:
            return list(map(function, values, repeat(constant)))
        return function(values, constant)

    return with_constant


def _compile_row_operator(function: Callable[..., Any], args: Sequence[Evaluate]) -> Evaluate:
    """Compiles a row-by-row operator, each of whose arguments may be a list or a single value."""
    if len(args) == 2:
        first, second = args

        def binary(rows: Rows) -> Values:
            a, b = first(rows), second(rows)
            if type(a) is list:
                if type(b) is list:
                    return list(map(function, a, b))
                return list(map(function, a, repeat(b)))
            if type(b) is list:
                return list(map(function, repeat(a), b))
            return function(a, b)

        return binary

    def general(rows: Rows) -> Values:
        values = [arg(rows) for arg in args]
        if list not in map(type, values):
            return function(*values)
        return list(map(function, *map(rows.listed, values)))

    return general


def compile_counts(scope: Scope) -> CountRows:
    """Returns a function that gives the scope's number of rows under each row of its parent."""
    count, parent = scope.count, scope.parent
    assert count and parent
    field = count.field
    if field and count.op == "field" and count.scope is parent:
        return lambda table: table.columns[field][:]
    evaluate = compile_expr(count)

    def counts(table: Table) -> list[int]:
        rows = Rows(table, parent)
        if not table.totals[parent]:
            return []
        return rows.listed(evaluate(rows))

    return counts


def patterns_of(field: Field, table: Table) -> Sequence[Pattern]:
    """Returns a string field's pattern on each row, with its counts evaluated."""
    assert field.pattern
    rows = Rows(table, field.scope)
    if not field.pattern_counts or not rows:
        return [field.pattern] * len(rows)
    counts = [rows.listed(compile_expr(count)(rows)) for count in field.pattern_counts.values()]
    known = (dict(zip(field.pattern_counts, row, strict=True)) for row in zip(*counts, strict=True))
    return [field.pattern.with_counts(values.__getitem__) for values in known]


def compile_lookup(expr: Expr) -> Callable[[Rows], list[int]]:
    """Compiles an index like `a[i + 1]` into a function that gives the row of `a` it means.

    The row is -1 where the index is out of range.
    """
    assert expr.field
    base, *steps = expr.field.scope.chain[-len(expr.args) - 1 :]
    places = [compile_expr(arg) for arg in expr.args]

    def find(rows: Rows) -> list[int]:
        table = rows.table
        # Start at the enclosing row, and go down one scope for each subscript.
        found = rows.listed(rows.spread(list(range(table.totals[base])), base))
        for step, place in zip(steps, places, strict=True):
            starts = table.starts(step, step.parent or step)
            counts = table.counts[step]
            found = [
                starts[row] + at - 1 if row >= 0 and 0 < at <= counts[row] else -1
                for row, at in zip(found, rows.listed(place(rows)), strict=True)
            ]
        return found

    return find


def compile_lists(
    expr: Expr, outer: Scope, along: Scope | None = None
) -> Callable[[Table], list[Column]]:
    """Returns a function that gives the expression's values, as a list for each row of `outer`.

    There is a value for each row of `along`, which is the expression's own scope unless given.
    """
    scope = along or expr.scope or outer
    evaluate = compile_expr(expr)
    field = expr.field
    if field and expr.op == "field" and field.scope is scope:
        return lambda table: table.groups(table.columns[field], scope, outer)

    def lists(table: Table) -> list[Column]:
        rows = Rows(table, scope)
        if not rows:
            return table.groups([], scope, outer)
        return table.groups(rows.listed(evaluate(rows)), scope, outer)

    return lists


def _compile_list_operator(function: Callable[..., Any], expr: Expr) -> Evaluate:
    outer = expr.scope
    assert outer
    args = [compile_lists(arg, outer) for arg in expr.args]

    def over_lists(rows: Rows) -> Values:
        lists = [arg(rows.table) for arg in args]
        return rows.spread(list(map(function, *lists)), outer)

    return over_lists


def _compile_lookup_operator(function: Callable[..., Column], expr: Expr) -> Evaluate:
    """Compiles a lookup of the first argument in the list that the last names. Both may be one."""
    scope = expr.scope
    outer = expr.args[-1].fields()[0].group
    assert scope
    wanted = compile_lists(expr.args[0], outer, scope)
    lists = compile_lists(expr.args[-1], outer)

    def looked_up(rows: Rows) -> Values:
        results = map(function, wanted(rows.table), lists(rows.table))
        return rows.spread(list(chain.from_iterable(results)), scope)

    return looked_up


def places_named(expr: Expr) -> list[Expr]:
    """Returns the indexings, like `a[i + 1]`, that must be in range for a rule to apply.

    Those within a sum or another function of a whole list are left out.
    """
    if expr.op == "exists":
        return []
    places = [place for arg in row_arguments(expr) for place in places_named(arg)]
    if expr.op == "at":
        places.append(expr)
    return places


def compile_of_values(expr: Expr, field: Field) -> Callable[[Column], Column]:
    """Compiles an expression of one field into a function of any list of values for that field."""
    evaluate = compile_expr(expr)

    def of_values(values: Column) -> Column:
        table = Table(field.scope.chain[0])
        table.columns[field] = values
        table.totals[field.scope] = len(values)
        rows = Rows(table, field.scope)
        return rows.listed(evaluate(rows))

    return of_values


def is_local(expr: Expr, field: Field) -> bool:
    """Returns whether the expression's value on a row depends on no other row of the field."""
    if expr.op in ROW_OPERATORS:
        return all(is_local(arg, field) for arg in expr.args)
    return expr.op == "field" or field not in expr.fields()


def depends_only_on(expr: Expr, field: Field) -> bool:
    """Returns whether the expression is a function of one value of the field and nothing else."""
    is_plain = all(p.op in ROW_OPERATORS or p.op in ("constant", "field") for p in expr.walk())
    return is_plain and expr.fields() == [field]


def compile_failures(condition: Expr) -> Callable[[Rows], Sequence[int]]:
    """Returns a function that lists the rows on which a condition is false.

    A row on which the condition indexes out of range does not count.
    """
    evaluate = compile_expr(condition)
    lookups = [compile_lookup(place) for place in dict.fromkeys(places_named(condition))]

    def failures(rows: Rows) -> Sequence[int]:
        holds = evaluate(rows)
        if type(holds) is list:
            if all(holds):
                return ()
        elif holds:
            return ()

        numbers = rows.picked
        if numbers is None:
            numbers = range(len(rows))
        failed = [row for row, held in zip(numbers, rows.listed(holds), strict=True) if not held]
        for find in lookups:
            if failed:
                found = find(Rows(rows.table, rows.scope, failed))
                failed = [row for row, at in zip(failed, found, strict=True) if at >= 0]
        return failed

    return failures
