"""Fitters for rules that tie one place of a list to another, or to a value."""

from collections.abc import Callable, Sequence
from itertools import chain

from harness.inputs.spec import polynomials as P
from harness.inputs.spec.evaluation import compile_expr, compile_lookup
from harness.inputs.spec.model import Expr, Field, Kind, Rule, Scope
from harness.inputs.spec.solving.inequalities import Inequality
from harness.inputs.spec.solving.steps import Draft, Repair, Step
from harness.inputs.spec.table import Column, Rows, Table

_RowPairs = Callable[[Table], list[tuple[int, int]]]


def pinned(step: Step, scope: Scope, place: Expr, value: Expr) -> Repair:
    """`a[1] = 0`, or `a[j][i] = a[i][j]`."""
    field, find, evaluate = step.field, compile_lookup(place), compile_expr(value)
    is_mirror = value == field.ref

    def fit(draft: Draft) -> Sequence[int]:
        rows, column, bad = Rows(draft.table, scope), draft.column, []
        values = column if is_mirror else rows.listed(evaluate(rows)) if rows else []
        # In a list of distinct values, the row that has the wanted one gets the old one instead.
        lists = draft.table.owners(field.scope, field.group) if step.is_distinct else ()
        holders = {key: row for row, key in enumerate(zip(lists, column, strict=False))}
        for row, wanted in zip(find(rows) if rows else (), values, strict=True):
            if row >= 0 and column[row] != wanted:
                low, high = draft.bounds(row)
                if not low <= wanted <= high:
                    bad.append(row)
                    continue
                if lists:
                    holders.pop((lists[row], column[row]), None)
                    if (other := holders.get((lists[row], wanted))) is not None:
                        column[other], holders[lists[row], column[row]] = column[row], other
                    holders[lists[row], wanted] = row
                column[row] = wanted
        return bad

    return fit


def _is_a_place(expr: Expr, field: Field) -> bool:
    """It is a value of the field, at a place that does not depend on the field's values."""
    is_a_value = expr.field is field and expr.op != "exists"
    return is_a_value and not any(field in place.fields() for place in expr.args)


def _row_pairs(field: Field, ends: Sequence[Expr]) -> _RowPairs:
    """The two rows that a rule on the field's own rows compares, wherever both exist."""
    finds = [compile_lookup(end) if end.op == "at" else None for end in ends]

    def pairs(table: Table) -> list[tuple[int, int]]:
        rows = Rows(table, field.scope)
        firsts, seconds = (find(rows) if find else range(len(rows)) for find in finds)
        return [(a, b) for a, b in zip(firsts, seconds, strict=True) if a >= 0 and b >= 0]

    return pairs


def unlike(step: Step, rules: Sequence[Rule]) -> list[Repair]:
    """One fitter for all rules like `a[i] != a[i+1]`, as a cell may have several neighbours."""
    field = step.field
    compared = [
        _row_pairs(field, rule.condition.args)
        for rule in rules
        if rule.condition.op == "!=" and rule.scope is field.scope
        if all(_is_a_place(arg, field) for arg in rule.condition.args)
    ]

    def fit(draft: Draft) -> Sequence[int]:
        column = draft.column
        earlier: list[tuple[int, ...]] = [()] * len(column)
        for a, b in chain.from_iterable(pairs(draft.table) for pairs in compared):
            earlier[max(a, b)] += (min(a, b),)
        for row, others in enumerate(earlier):
            if column[row] in (taken := [column[other] for other in others]):
                value, (low, high) = column[row], draft.bounds(row)
                near = step.domain or [
                    value + side * gap for gap in range(1, len(taken) + 1) for side in (1, -1)
                ]
                free = (v for v in near if low <= v <= high and v not in taken)
                column[row] = next((v for v in free if v not in step.rare), value)
        return ()

    return [fit] if compared and field.kind is not Kind.TEXT else []


def in_order(step: Step, one: Inequality) -> list[Repair]:
    """For an order between places that are no neighbours, as in `a[i][j] < a[i+1][j]`."""
    field, gap = step.field, -one.poly.get(P.ONE, 0)
    ends = {
        factor: atom
        for atom in P.atoms(one.poly)
        if _is_a_place(atom, field)
        if (factor := one.poly.get(P.monomial(atom)))
    }
    if ends.keys() != {1, -1} or len(one.poly) != 2 + bool(gap) or one.scope is not field.scope:
        return []
    compared = _row_pairs(field, (ends[-1], ends[1]))

    def fit(draft: Draft) -> Sequence[int]:
        column, pairs = draft.column, compared(draft.table)
        pairs.sort(reverse=bool(pairs) and pairs[0][0] > pairs[0][1])
        if not step.by_row:
            _sort_runs(column, pairs)
        for lesser, greater in pairs:
            if column[greater] < column[lesser] + gap:
                column[greater] = min(column[lesser] + gap, draft.bounds(greater)[1])
        for lesser, greater in reversed(pairs):
            if column[greater] < column[lesser] + gap:
                column[lesser] = max(column[greater] - gap, draft.bounds(lesser)[0])
        return ()

    return [fit]


def _sort_runs(column: Column, pairs: Sequence[tuple[int, int]]) -> None:
    """Sorts each run of neighbours, as raising one value after another leaves nearly all alike."""
    runs: list[list[int]] = []
    for lesser, greater in pairs:
        if runs and runs[-1][-1] == lesser:
            runs[-1].append(greater)
        elif abs(greater - lesser) == 1:
            runs.append([lesser, greater])
    for run in runs:
        for row, value in zip(run, sorted(column[row] for row in run), strict=True):
            column[row] = value


def order_of_strings(field: Field, rules: Sequence[Rule]) -> int:
    """1 if each string must come before the next, -1 if after it, and else 0."""
    for rule in rules:
        if rule.condition.op in ("<", "<="):
            args = rule.condition.args
            first, second = (P.offset(arg) if arg.field is field else None for arg in args)
            if first is not None and second is not None and abs(second - first) == 1:
                return second - first
    return 0
