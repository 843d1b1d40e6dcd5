"""Ways to make the values of a column differ, while moving each as little as it must."""

from collections.abc import Sequence
from typing import Any

from harness.inputs.sets import FEW, set_of
from harness.inputs.spec.evaluation import compile_expr, compile_lists
from harness.inputs.spec.model import Expr, Field, Scope
from harness.inputs.spec.solving.fitters import space_out
from harness.inputs.spec.solving.steps import Draft, Repair, Step
from harness.inputs.spec.table import Rows

_SHORT_RUN = 32
_Skips = dict[tuple[int, int], int]


def _next_free(start: int, direction: int, taken: set[int], skips: _Skips) -> int:
    """`skips` remembers where long runs of taken values end, so that none is walked twice."""
    value, far = start + direction, start + _SHORT_RUN * direction
    while value != far:
        if value not in taken:
            return value
        value += direction
    passed = []
    while value in taken:
        passed.append((value, direction))
        value = skips.get((value, direction), value + direction)
    skips.update(dict.fromkeys(passed, value))
    return value


def values(step: Step, outer: Scope, earlier: Sequence[Expr]) -> Repair:
    """No two values under a row of `outer` are equal, nor is one among those of `earlier`."""
    field, others = step.field, [compile_lists(expr, outer) for expr in earlier]
    named = [expr.field for expr in earlier if expr.op == "field" and expr.field]
    are_all_named = len(named) == len(earlier)

    def fit(draft: Draft) -> Sequence[int]:
        table = draft.table
        if are_all_named and table.totals[outer] == 1:
            # The usual case, in which each list is a whole column.
            taken: set[int] = set()
            for other in named:
                taken.update(table.columns[other])
            return fit_list(draft, range(len(draft.column)), draft.column, taken)
        lists, bad = [other(table) for other in others], []
        for group, (start, stop) in enumerate(table.spans(field.scope, outer)):
            taken = set()
            for groups in lists:
                taken.update(groups[group])
            bad += fit_list(draft, range(start, stop), draft.column[start:stop], taken)
        return bad

    def fit_list(draft: Draft, rows: range, wished: list[int], taken: set[int]) -> list[int]:
        own = set_of(wished)
        if len(own) == len(wished) and taken.isdisjoint(own):
            return []
        if not (taken or step.by_row or step.domain or outer is not field.group):
            return space_out(draft, sorted(rows, key=draft.column.__getitem__), 1)
        left = _move_to_free_values(step, draft, rows, taken)
        if left and step.other_end and step.other_end[0].field in named:
            return _move_other_ends(*step.other_end, draft, left, taken)
        return left

    return fit


def _move_to_free_values(
    step: Step, draft: Draft, rows: Sequence[int], taken: set[int]
) -> list[int]:
    skips: _Skips = {}
    column, bad, clashes = draft.column, [], []
    for row in sorted(rows, key=column.__getitem__) if len(rows) > FEW else rows:  # See `set_of`.
        if column[row] in taken:
            clashes.append(row)
        else:
            taken.add(column[row])
    for row in clashes:
        low, high = draft.bounds(row)
        if step.domain:
            value = _first_free(step.domain, low, high, taken)
        elif (value := _next_free(column[row], 1, taken, skips)) > high:
            value = _next_free(column[row], -1, taken, skips)
        if low <= value <= high:
            column[row] = value
            taken.add(value)
        else:
            bad.append(row)
    return bad


def _first_free(domain: Sequence[int], low: int, high: int, taken: set[int]) -> int:
    """Above `high`, if there is none."""
    for value in domain:
        if low <= value <= high and value not in taken:
            return value
    return high + 1


def _move_other_ends(
    first: Step, side: int, draft: Draft, rows: list[int], taken: set[int]
) -> list[int]:
    """Where nothing is free on this side of its first end, an interval goes the other way."""
    table, bad, skips = draft.table, [], _Skips()
    ends = Draft(table, table.columns[first.field], *first.bounds(table), draft.dice)
    for row in rows:
        low, high = ends.bounds(row)
        if low <= (value := _next_free(ends.column[row], -side, taken, skips)) <= high:
            ends.column[row], draft.column[row] = value, ends.column[row]
            taken.add(value)
        else:
            bad.append(row)
    return bad


def tuples(step: Step, outer: Scope, others: Sequence[Expr]) -> Repair:
    """Rows that agree on the other parts of a tuple differ in this field."""
    field, parts = step.field, [compile_expr(other) for other in others]

    def fit(draft: Draft) -> Sequence[int]:
        rows, column = Rows(draft.table, field.scope), draft.column
        keys = [rows.listed(part(rows)) for part in parts]
        alike: dict[Any, list[int]] = {}
        for row, key in enumerate(zip(draft.table.owners(field.scope, outer), *keys, strict=True)):
            alike.setdefault(key, []).append(row)
        bad = []
        for same in alike.values():
            if len(same) > 1 and len({column[row] for row in same}) < len(same):
                bad += _move_to_free_values(step, draft, same, set())
        return bad

    return fit


def crowded(field: Field, outer: Scope, room: Expr) -> Repair:
    """No value comes more often than there is `room` for in the later part of a tuple."""
    evaluate = compile_expr(room)

    def fit(draft: Draft) -> Sequence[int]:
        rows, column, bad = Rows(draft.table, outer), draft.column, []
        spans = draft.table.spans(field.scope, outer)
        for (start, stop), most in zip(spans, rows.listed(evaluate(rows)), strict=True):
            times: dict[int, int] = {}
            spare = None
            for row in range(start, stop if stop - start > most else start):
                if times.get(column[row], 0) >= most:
                    low, high = draft.bounds(row)
                    spare = column[row] if spare is None else spare
                    for _ in range(min(high - low + 1, stop - start)):
                        if low <= spare <= high and times.get(spare, 0) < most:
                            column[row] = spare
                            break
                        spare = spare + 1 if low <= spare < high else low
                    else:
                        bad.append(row)
                times[column[row]] = times.get(column[row], 0) + 1
        return bad

    return fit
