"""Expressions compiled to closures, each of which works on whole columns."""

from collections.abc import Callable, Sequence
from itertools import repeat
from typing import Any

from harness.inputs.sets import set_of
from harness.inputs.spec.functions import AGGREGATES, GRAPH_TESTS, OPERATIONS, occurrences
from harness.inputs.spec.model import Expr, Field, Kind, Scope
from harness.inputs.spec.patterns import Pattern
from harness.inputs.spec.table import Column, Rows, Table, Values

Evaluate = Callable[[Rows], Values]
CountRows = Callable[[Table], list[int]]


def compile_expr(expr: Expr) -> Evaluate:
    op, field, scope = expr.op, expr.field, expr.scope
    if op == "constant":
        value = expr.value
        return lambda rows: value
    if op in OPERATIONS:
        if len(expr.args) == 2 and expr.args[1].op == "constant":
            return _with_constant(OPERATIONS[op], compile_expr(expr.args[0]), expr.args[1].value)
        return _operation(OPERATIONS[op], [compile_expr(arg) for arg in expr.args])
    assert scope
    if op == "in":
        subject, options = compile_expr(expr.args[0]), {arg.value for arg in expr.args[1:]}
        return _operation(options.__contains__, [subject])
    if op == "place":
        return lambda rows: rows.places(scope)
    if op == "occurrences" and (counted := expr.args[0].field):
        lists = compile_lists(counted.ref, counted.group)
        return lambda rows: rows.spread(
            [times for values in lists(rows.table) for times in occurrences(values)], scope
        )
    if field is None:
        whole = _over_lists(expr, scope)
        return lambda rows: rows.spread(whole(rows.table), scope)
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


def _with_constant(function: Callable[..., Any], first: Evaluate, constant: int | str) -> Evaluate:
    def with_constant(rows: Rows) -> Values:
        values = first(rows)
        if type(values) is list:
            return list(map(function, values, repeat(constant)))
        return function(values, constant)

    return with_constant


def _operation(function: Callable[..., Any], args: Sequence[Evaluate]) -> Evaluate:
    if len(args) == 2:
        first, second = args

        def binary(rows: Rows) -> Values:
            a, b = first(rows), second(rows)
            if type(a) is list:
                return list(map(function, a, b if type(b) is list else repeat(b)))
            return list(map(function, repeat(a), b)) if type(b) is list else function(a, b)

        return binary

    def general(rows: Rows) -> Values:
        values = [arg(rows) for arg in args]
        if list not in map(type, values):
            return function(*values)
        return list(map(function, *map(rows.listed, values)))

    return general


def compile_counts(scope: Scope) -> CountRows:
    """How many rows the scope has under each row of its parent."""
    count, parent = scope.count, scope.parent
    assert count and parent
    if count.op == "field" and count.scope is parent and (field := count.field):
        return lambda table: table.columns[field][:]
    evaluate = compile_expr(count)

    def counts(table: Table) -> list[int]:
        rows = Rows(table, parent)
        return rows.listed(evaluate(rows)) if table.totals[parent] else []

    return counts


def patterns_of(field: Field, table: Table) -> Sequence[Pattern]:
    """The pattern of a string on each row, with its counts worked out."""
    assert field.pattern
    rows = Rows(table, field.scope)
    if not field.pattern_counts or not rows:
        return [field.pattern] * len(rows)
    counts = [rows.listed(compile_expr(count)(rows)) for count in field.pattern_counts.values()]
    known = (dict(zip(field.pattern_counts, row, strict=True)) for row in zip(*counts, strict=True))
    return [field.pattern.with_counts(values.__getitem__) for values in known]


def compile_lookup(expr: Expr) -> Callable[[Rows], list[int]]:
    """For `a[i + 1]` and the like: the row of the field that is meant, or -1 if there is none."""
    assert expr.field
    base, *steps = expr.field.scope.chain[-len(expr.args) - 1 :]
    places = [compile_expr(arg) for arg in expr.args]

    def find(rows: Rows) -> list[int]:
        table = rows.table
        found = rows.listed(rows.spread(list(range(table.totals[base])), base))
        for step, place in zip(steps, places, strict=True):
            starts, counts = table.starts(step, step.parent or step), table.counts[step]
            found = [
                starts[row] + at - 1 if row >= 0 and 0 < at <= counts[row] else -1
                for row, at in zip(found, rows.listed(place(rows)), strict=True)
            ]
        return found

    return find


def compile_lists(expr: Expr, outer: Scope) -> Callable[[Table], list[Column]]:
    """The values of an expression, as one list for each row of `outer`."""
    scope, evaluate = expr.scope or outer, compile_expr(expr)
    if field := expr.field if expr.op == "field" else None:
        return lambda table: table.groups(table.columns[field], scope, outer)

    def lists(table: Table) -> list[Column]:
        rows = Rows(table, scope)
        return table.groups(rows.listed(evaluate(rows)) if rows else [], scope, outer)

    return lists


def _over_lists(expr: Expr, outer: Scope) -> Callable[[Table], Column]:
    args = [compile_lists(arg, outer) for arg in expr.args]
    if expr.op in AGGREGATES:
        total = AGGREGATES[expr.op]
        return lambda table: list(map(total, args[0](table)))
    test: Callable[..., bool] = _all_differ
    if expr.op in GRAPH_TESTS:
        is_such = GRAPH_TESTS[expr.op]

        def test(count: Column, tails: Column, heads: Column) -> bool:
            if any(min(ends) < 1 or max(ends) > count[0] for ends in (tails, heads) if ends):
                return False
            return is_such(count[0], tails, heads)

    return lambda table: list(map(test, *[arg(table) for arg in args]))


def _all_differ(*lists: Column) -> bool:
    values = lists[0] if len(lists) == 1 else [value for each in lists for value in each]
    return len(set_of(values)) == len(values)


def places_named(expr: Expr) -> list[Expr]:
    """The lookups on which a rule depends, leaving out those within a sum or the like."""
    inner = expr.args if expr.op in OPERATIONS or expr.op in ("in", "at") else ()
    return [found for arg in inner for found in places_named(arg)] + [expr] * (expr.op == "at")


def compile_failures(condition: Expr) -> Callable[[Rows], Sequence[int]]:
    """The rows on which a condition is false, though each place that it names exists."""
    evaluate = compile_expr(condition)
    lookups = [compile_lookup(place) for place in dict.fromkeys(places_named(condition))]

    def failures(rows: Rows) -> Sequence[int]:
        holds = evaluate(rows)
        if all(holds) if type(holds) is list else holds:
            return ()
        numbers = range(len(rows)) if rows.picked is None else rows.picked
        failed = [row for row, held in zip(numbers, rows.listed(holds), strict=True) if not held]
        for find in lookups:
            if failed:
                found = find(Rows(rows.table, rows.scope, failed))
                failed = [row for row, at in zip(failed, found, strict=True) if at >= 0]
        return failed

    return failures
