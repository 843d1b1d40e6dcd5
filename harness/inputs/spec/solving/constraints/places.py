"""Constraints that tie one place of a list to another, or to a value."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Self

from harness.inputs.spec.expressions.evaluation import compile_expr, compile_lookup
from harness.inputs.spec.model import Expr, Field, Rule
from harness.inputs.spec.solving.constraints.base import (
    Constraint,
    Subject,
)
from harness.inputs.spec.solving.steps import Draft
from harness.inputs.spec.table import Rows, Table


def is_a_place(expr: Expr, field: Field) -> bool:
    """Whether `expr` is a value of the field, at an index that does not depend on the field."""
    is_a_value = expr.field is field and expr.op != "exists"
    return is_a_value and not any(field in place.fields() for place in expr.args)


def compile_row_pairs(field: Field, *ends: Expr) -> Callable[[Table], list[tuple[int, int]]]:
    """Returns a function that lists the pairs of rows that two places name, where both exist."""
    finds = [compile_lookup(end) if end.op == "at" else None for end in ends]

    def pairs(table: Table) -> list[tuple[int, int]]:
        rows = Rows(table, field.scope)
        firsts, seconds = (find(rows) if find else range(len(rows)) for find in finds)
        return [(a, b) for a, b in zip(firsts, seconds, strict=True) if a >= 0 and b >= 0]

    return pairs


class UnlikePlaces(Constraint):
    """Meets `a[i] != a[i+1]`. One instance takes all such rules, as a cell has many neighbours."""

    def __init__(self, subject: Subject, rules: Sequence[Rule]) -> None:
        super().__init__(subject, *rules)
        self._pairs = [compile_row_pairs(self.field, *rule.condition.args) for rule in rules]

    @classmethod
    def recognise(cls, subject: Subject) -> Iterator[Self]:
        rules = [
            rule
            for rule in subject.rules
            if rule.condition.op == "!=" and rule.scope is subject.field.scope
            if all(is_a_place(arg, subject.field) for arg in rule.condition.args)
        ]
        if rules:
            yield cls(subject, rules)

    def repair(self, draft: Draft) -> Sequence[int]:
        """Colours greedily in row order: a value that equals an earlier neighbour's is changed."""
        column = draft.column
        earlier: list[tuple[int, ...]] = [()] * len(column)
        for a, b in chain.from_iterable(pairs(draft.table) for pairs in self._pairs):
            earlier[max(a, b)] += (min(a, b),)
        for row, others in enumerate(earlier):
            taken = [column[other] for other in others]
            if column[row] in taken:
                column[row] = self._other_value(column[row], taken, *draft.bounds(row))
        return ()

    def _other_value(self, value: int, taken: list[int], low: int, high: int) -> int:
        """Returns an allowed value that is neither taken nor rare, or `value` if there is none."""
        near = (value + side * gap for gap in range(1, len(taken) + 1) for side in (1, -1))
        for other in self.step.domain or near:
            if low <= other <= high and other not in taken and other not in self.step.rare:
                return other
        return value


class PinnedPlace(Constraint):
    """Meets `a[1] = 0` and `a[j][i] = a[i][j]`, by assigning the value to that place."""

    def __init__(self, subject: Subject, rule: Rule, place: Expr, value: Expr) -> None:
        super().__init__(subject, rule)
        self._scope, self._find = rule.scope, compile_lookup(place)
        self._value = compile_expr(value)
        self._is_mirror = value == self.field.ref

    @classmethod
    def recognise(cls, subject: Subject) -> Iterator[Self]:
        for rule in subject.rules:
            if rule.condition.op != "=":
                continue
            for place, value in (rule.condition.args, rule.condition.args[::-1]):
                if place.op == "at" and place.field is subject.field:
                    yield cls(subject, rule, place, value)
                    break

    def repair(self, draft: Draft) -> Sequence[int]:
        rows, column, bad = Rows(draft.table, self._scope), draft.column, []
        if not rows:
            return ()

        # A mirror reads the column as it changes, or the two halves would only trade places.
        if self._is_mirror:
            values = column
        else:
            values = rows.listed(self._value(rows))
        if self.step.is_distinct:
            assign = self._swapper(draft)
        else:
            assign = column.__setitem__

        for row, wanted in zip(self._find(rows), values, strict=True):
            if row >= 0 and column[row] != wanted:
                low, high = draft.bounds(row)
                if low <= wanted <= high:
                    assign(row, wanted)
                else:
                    bad.append(row)
        return bad

    def _swapper(self, draft: Draft) -> Callable[[int, int], None]:
        """Returns a setter that keeps a list distinct, by swapping with the value's holder."""
        column, lists = draft.column, draft.table.owners(self.field.scope, self.field.group)
        holders = {key: row for row, key in enumerate(zip(lists, column, strict=True))}

        def swap(row: int, wanted: int) -> None:
            own, old = lists[row], column[row]
            holders.pop((own, old), None)
            other = holders.get((own, wanted))
            if other is not None:
                column[other] = old
                holders[own, old] = other
            column[row] = wanted
            holders[own, wanted] = row

        return swap
