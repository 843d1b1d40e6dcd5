"""Constraints that make values differ, while moving each as little as it must."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Self

from harness.inputs.sets import FEW, set_of
from harness.inputs.spec.expressions import polynomials as P
from harness.inputs.spec.expressions.evaluation import compile_expr, compile_lists
from harness.inputs.spec.model import Expr, Kind, Rule
from harness.inputs.spec.solving.constraints.base import (
    Constraint,
    Subject,
)
from harness.inputs.spec.solving.constraints.order import space_out
from harness.inputs.spec.solving.inequalities import Inequality
from harness.inputs.spec.solving.steps import Draft, Step
from harness.inputs.spec.table import Rows

_SHORT_RUN = 32
"""`FreeValues` tries so many neighbours directly, before it uses its table of skips."""


class FreeValues:
    """Finds the nearest integer that is not taken."""

    def __init__(self, taken: set[int]) -> None:
        self.taken = taken
        self._skips: dict[tuple[int, int], int] = {}
        """Where each long run of taken values ends, by direction, so that none is walked twice."""

    def next(self, start: int, direction: int) -> int:
        """Returns the first free value after `start`, going up (1) or down (-1)."""
        taken = self.taken
        value, far = start + direction, start + _SHORT_RUN * direction
        while value != far:
            if value not in taken:
                return value
            value += direction

        # A long run is crossed with path compression, as in a union-find.
        passed = []
        while value in taken:
            passed.append((value, direction))
            value = self._skips.get((value, direction), value + direction)
        self._skips.update(dict.fromkeys(passed, value))
        return value

    def near(self, value: int, low: int, high: int, domain: Sequence[int]) -> int | None:
        """Returns the nearest free value above, or else below, or None if the bounds have neither.

        With a domain, it returns the first free value of that.
        """
        if domain:
            for option in domain:
                if low <= option <= high and option not in self.taken:
                    return option
            return None
        for direction in (1, -1):
            free = self.next(value, direction)
            if low <= free <= high:
                return free
        return None


def distinct_list_rules(subject: Subject) -> Iterator[tuple[Rule, list[Expr]]]:
    """Yields each `distinct` rule that lists the field, with its lists that are made earlier.

    It also adds the fields of those lists to the step's `needs`.
    """
    for rule in subject.all_rules:
        if rule.condition.op == "distinct" and subject.field.ref in rule.condition.args:
            earlier = list(filter(subject.is_known, rule.condition.args))
            subject.step.needs.update(*(expr.fields() for expr in earlier))
            yield rule, earlier


def distinct_tuple_rules(subject: Subject) -> Iterator[tuple[Rule, list[Expr]]]:
    """Yields each `distinct((x, y))` rule in which the field is a part, with the other parts."""
    field = subject.field
    for rule in subject.all_rules:
        if rule.condition.op == "distinct" and len(rule.condition.args) == 1:
            (row,) = rule.condition.args
            if row.op == "tuple" and row.scope is field.scope and field.ref in row.args:
                yield rule, [part for part in row.args if part != field.ref]


class DistinctValues(Constraint):
    """Meets `distinct(a)` and `distinct(a, b)`. Each list avoids the values of the earlier ones."""

    is_certain = True

    def __init__(self, subject: Subject, rule: Rule, earlier: Sequence[Expr]) -> None:
        super().__init__(subject)
        self._rule, self._outer, self._earlier = rule, rule.scope, earlier
        self._earlier_lists = [compile_lists(expr, rule.scope) for expr in earlier]
        self.step.is_distinct = True
        args = rule.condition.args
        are_names = all(a.op == "field" and a.scope and rule.scope in a.scope.chain for a in args)
        if are_names and len(set(args)) == len(args):
            # The earlier lists were repaired in the same way, so all so far will differ.
            so_far = tuple(arg for arg in args if arg in earlier or arg == self.field.ref)
            self.conditions = (rule._replace(condition=rule.condition._replace(args=so_far)),)

    @classmethod
    def recognise(cls, subject: Subject) -> Iterator[Self]:
        for rule, earlier in distinct_list_rules(subject):
            yield cls(subject, rule, earlier)

    def implies(self) -> Iterator[Inequality]:
        """Yields that the range has at least as many values as the list has rows."""
        rows = P.summed(P.number(1), self.field.scope, self._outer)
        for values, rules in self.subject.bounds.capacities(self._outer):
            yield Inequality(P.add(values, rows, -1), self._outer, (self._rule, *rules))

    def repair(self, draft: Draft) -> Sequence[int]:
        earlier = [lists(draft.table) for lists in self._earlier_lists]
        bad = []
        for group, (start, stop) in enumerate(draft.table.spans(self.field.scope, self._outer)):
            taken: set[int] = set()
            for lists in earlier:
                taken.update(lists[group])
            own = set_of(draft.column[start:stop])
            if len(own) < stop - start or not taken.isdisjoint(own):
                bad += self._repair_list(draft, range(start, stop), taken)
        return bad

    def _repair_list(self, draft: Draft, rows: range, taken: set[int]) -> list[int]:
        step = self.step
        # If all rows have the same range to themselves, pushing them apart keeps their order.
        if not (taken or step.by_row or step.domain or self._outer is not self.field.group):
            return space_out(draft, sorted(rows, key=draft.column.__getitem__), 1)
        left = _move_to_free_values(step, draft, rows, taken)
        if left and self._other_end:
            return _turn_intervals(self._other_end, draft, left, taken)
        return left

    @cached_property
    def _other_end(self) -> "_End | None":
        """The earlier end of the intervals that this field ends, if it does.

        It is looked for on first use, as the earlier steps are solved after this one.
        """
        end = _other_end(self.step, self.subject.steps)
        if end and end.step.field.ref in self._earlier:
            return end
        return None


class DistinctTuples(Constraint):
    """Meets `distinct((x, y))` by repairing y: rows that agree on x get different values of y."""

    def __init__(self, subject: Subject, rule: Rule, others: Sequence[Expr]) -> None:
        super().__init__(subject, rule)
        self._outer, self._others = rule.scope, [compile_expr(other) for other in others]

    @classmethod
    def recognise(cls, subject: Subject) -> Iterator[Self]:
        for rule, others in distinct_tuple_rules(subject):
            if all(map(subject.is_known, others)):
                yield cls(subject, rule, others)

    def repair(self, draft: Draft) -> Sequence[int]:
        rows, column = Rows(draft.table, self.field.scope), draft.column
        owners = draft.table.owners(self.field.scope, self._outer)
        others = [rows.listed(other(rows)) for other in self._others]
        alike: dict[Any, list[int]] = {}
        for row, key in enumerate(zip(owners, *others, strict=True)):
            alike.setdefault(key, []).append(row)

        bad = []
        for same in alike.values():
            if len(same) > 1 and len({column[row] for row in same}) < len(same):
                bad += _move_to_free_values(self.step, draft, same, set())
        return bad


def _move_to_free_values(
    step: Step, draft: Draft, rows: Sequence[int], taken: set[int]
) -> list[int]:
    """Moves each taken or repeated value to a free one. Returns the rows for which none is left."""
    column, clashes, bad = draft.column, [], []
    if len(rows) > FEW:
        rows = sorted(rows, key=column.__getitem__)  # See `set_of`.
    for row in rows:
        if column[row] in taken:
            clashes.append(row)
        else:
            taken.add(column[row])

    free = FreeValues(taken)
    for row in clashes:
        value = free.near(column[row], *draft.bounds(row), step.domain)
        if value is None:
            bad.append(row)
        else:
            column[row] = value
            taken.add(value)
    return bad


class _End(NamedTuple):
    """The earlier end of an interval, which a repair may move: l in `l < r; distinct(l, r)`."""

    step: Step
    side: int
    """1 if the later end lies above it, and -1 if below."""


def _other_end(step: Step, steps: Sequence[Step]) -> _End | None:
    """Returns the previous step, if the two are ends of intervals that are ordered and distinct.

    Returns None if either has any other rule, which moving it could break.
    """
    position = steps.index(step)
    first = steps[position - 1]
    if not position or first.field.scope is not step.field.scope:
        return None
    if not _is_only_distinct(first) or not _is_only_distinct(step) or _other_end(first, steps):
        return None

    gaps = []
    for side, bound in ((1, step.low_expr), (-1, step.high_expr)):
        if bound and first.field in bound.fields():
            gap = P.value_of(P.add(P.poly(bound), P.poly(first.field.ref), -1))
            gaps.append((side, gap))
    if len(gaps) != 1:
        return None
    ((side, gap),) = gaps
    if gap not in (0, side):  # Only `l <= r` and `l < r` will do, or their mirror images.
        return None
    return _End(first, side)


def _is_only_distinct(step: Step) -> bool:
    has_other_duties = step.is_size or step.domain or step.checks or len(step.repairs) != 1
    return step.field.kind is Kind.NUMBER and step.is_distinct and not has_other_duties


def _turn_intervals(first: _End, draft: Draft, rows: list[int], taken: set[int]) -> list[int]:
    """Mends intervals with no free value beyond their first end, by extending them the other way.

    The first end becomes the second, and a free value becomes the first. Returns the rows that have
    no room on either side.
    """
    table, free, bad = draft.table, FreeValues(taken), []
    ends = Draft(table, table.columns[first.step.field], *first.step.bounds(table), draft.dice)
    for row in rows:
        low, high = ends.bounds(row)
        value = free.next(ends.column[row], -first.side)
        if low <= value <= high:
            ends.column[row], draft.column[row] = value, ends.column[row]
            taken.add(value)
        else:
            bad.append(row)
    return bad
