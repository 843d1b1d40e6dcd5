"""Constraints that a value is one of an earlier list, or is none of them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import Any, Self

from harness.inputs.sets import set_of
from harness.inputs.spec.expressions import polynomials as P
from harness.inputs.spec.expressions.evaluation import compile_lists, patterns_of
from harness.inputs.spec.expressions.patterns import matches
from harness.inputs.spec.model import Expr, Rule
from harness.inputs.spec.solving.constraints.base import (
    INTEGERS,
    STRINGS,
    Constraint,
    Subject,
)
from harness.inputs.spec.solving.constraints.distinct import FreeValues
from harness.inputs.spec.solving.constraints.strings import FreeStrings
from harness.inputs.spec.solving.inequalities import Inequality
from harness.inputs.spec.solving.steps import Draft
from harness.inputs.spec.table import Column, Table


class _Lookup(Constraint):
    """Base class for a rule on whether the field's values are in an earlier list, the source."""

    field_kinds = INTEGERS | STRINGS

    def __init__(self, subject: Subject, rule: Rule, source: Expr) -> None:
        super().__init__(subject, rule)
        self._rule, self._source = rule, source.fields()[0]
        self._lists = compile_lists(source, self._source.group)

    def _rows_and_lists(self, table: Table) -> Iterator[tuple[range, Column]]:
        """Yields the field's rows under each list of the source, with that list's values."""
        spans = table.spans(self.field.scope, self._source.group)
        for (start, stop), values in zip(spans, self._lists(table), strict=True):
            yield range(start, stop), values


def _source_of(condition: Expr, subject: Subject) -> Expr | None:
    """Returns the `a` of `x in a`, if x is the subject's field and a is generated earlier."""
    if condition.op != "among" or condition.scope is not subject.field.scope:
        return None
    wanted, source = condition.args
    if wanted == subject.field.ref and subject.is_known(source):
        return source
    return None


class Member(_Lookup):
    """Meets `x in a`, for numbers or strings, by replacing each stray with a member of a."""

    @classmethod
    def recognise(cls, subject: Subject) -> Iterator[Self]:
        for rule in subject.rules:
            if source := _source_of(rule.condition, subject):
                yield cls(subject, rule, source)

    @classmethod
    def range_hints(cls, rule: Rule) -> Iterator[Inequality]:
        """Yields `min(a) <= x <= max(a)`, of lengths for strings, so x needs no stated bounds."""
        if rule.condition.op != "among":
            return
        wanted, source = rule.condition.args
        if source.field and source.field.length:
            if not wanted.field or not wanted.field.length:
                return
            wanted, source = wanted._replace(field=wanted.field.length), source.field.length.ref
        outer = source.fields()[0].group
        least, greatest = (Expr(op, (source,), scope=outer) for op in ("least", "greatest"))
        for low, high in ((least, wanted), (wanted, greatest)):
            yield Inequality(P.add(P.poly(high), P.poly(low), -1), rule.scope, (rule,))

    def implies(self) -> Iterator[Inequality]:
        """Yields that the list is not empty, and is long enough if the values must differ."""
        outer, rules = self._source.group, (self._rule,)
        length = P.summed(P.number(1), self._source.scope, outer)
        yield Inequality(P.add(length, P.number(-1)), self.field.scope, rules)
        if self.step.is_distinct and self.field.group is outer:
            rows = P.summed(P.number(1), self.field.scope, outer)
            yield Inequality(P.add(length, rows, -1), outer, rules)

    def repair(self, draft: Draft) -> Sequence[int]:
        column, bad = draft.column, []
        for rows, values in self._rows_and_lists(draft.table):
            members = set_of(values)
            if self.step.is_distinct and self.field.group is self._source.group:
                strays = _strays_and_repeats(column, rows, members)
                bad += self._deal_distinct_members(draft, strays, self._usable_members(members))
            elif strays := [row for row in rows if column[row] not in members]:
                bad += self._draw_members(draft, strays, self._usable_members(members))
        return bad

    def _usable_members(self, members: set[Any]) -> Column:
        """Returns the members that the field's own pattern or domain allows, the smallest first."""
        field, domain = self.field, self.step.domain
        if domain:
            members = members.intersection(domain)
        if field.pattern and not field.pattern_counts and field.pattern != self._source.pattern:
            members = set(filter(partial(matches, field.pattern), members))
        # The inner sort orders strings of one length, whose order in a set varies between runs.
        return sorted(sorted(members), key=_size)

    def _draw_members(self, draft: Draft, rows: list[int], members: Column) -> list[int]:
        """Gives the rows random members, keeping ties and the order of numbers.

        Returns the rows whose bounds no member fits.
        """
        column, dice = draft.column, draft.dice
        if not members:
            return rows
        sizes, bad = list(map(_size, members)), []
        proposed = sorted(set_of([column[row] for row in rows]))
        # Sorted draws for sorted values: equal values get one member, and their order is kept.
        drawn = dict(
            zip(proposed, sorted(dice.many(len(proposed), 0, len(members) - 1)), strict=True)
        )

        for row in rows:
            low, high = draft.bounds(row)
            if self._must_not_grow:
                high = min(high, max(len(column[row]), sizes[0]))
            at = drawn[column[row]]
            if not low <= sizes[at] <= high:
                first, stop = bisect_left(sizes, low), bisect_right(sizes, high)
                if first >= stop:
                    bad.append(row)
                    continue
                at = dice.between(first, stop - 1)
            column[row] = members[at]
        return bad

    @cached_property
    def _must_not_grow(self) -> bool:
        """Whether the lengths of these strings were chosen to meet a rule, such as on their sum."""
        length = self.field.length
        return length is not None and bool(self.subject.step_of(length).repairs)

    def _deal_distinct_members(self, draft: Draft, rows: list[int], members: Column) -> list[int]:
        """Gives each row a random member of its own, in the order of the rows' values."""
        if len(members) < len(rows):
            return rows
        column, bad = draft.column, []
        picks = sorted(draft.dice.permuted(range(len(members)))[: len(rows)])
        for row, at in zip(sorted(rows, key=column.__getitem__), picks, strict=True):
            low, high = draft.bounds(row)
            if low <= _size(members[at]) <= high:
                column[row] = members[at]
            else:
                bad.append(row)
        return bad


def _size(value: int | str) -> int:
    """Returns what a row's bounds apply to: a string's length, or a number itself."""
    if isinstance(value, str):
        return len(value)
    return value


def _strays_and_repeats(column: Column, rows: range, members: set[Any]) -> list[int]:
    """Returns the rows that hold a non-member or a repeat. Takes used values out of `members`."""
    strays = []
    for row in rows:
        if column[row] in members:
            members.remove(column[row])
        else:
            strays.append(row)
    return strays


class NonMember(_Lookup):
    """Meets `x not in a`, for numbers or strings, by moving each clash to a free value nearby."""

    @classmethod
    def recognise(cls, subject: Subject) -> Iterator[Self]:
        for rule in subject.rules:
            if rule.condition.op != "not":
                continue
            if source := _source_of(rule.condition.args[0], subject):
                yield cls(subject, rule, source)

    def repair(self, draft: Draft) -> Sequence[int]:
        column, bad = draft.column, []
        patterns = patterns_of(self.field, draft.table) if self.field.pattern else ()
        for rows, values in self._rows_and_lists(draft.table):
            taken = set_of(values)
            clashes = [row for row in rows if column[row] in taken]
            if self.step.is_distinct:
                taken.update(column[rows.start : rows.stop])

            numbers, strings = FreeValues(taken), FreeStrings(taken)
            last: Any = None
            for row in clashes:
                low, high = draft.bounds(row)
                value: int | str | None
                if patterns:
                    value = strings.near(column[row], patterns[row], low, high)
                else:
                    value = numbers.near(column[row], low, high, self.step.domain)
                may_repeat = last is not None and not self.step.is_distinct
                if value is None and may_repeat and low <= _size(last) <= high:
                    # `FreeStrings` gives each string once, but here one may come again.
                    value = last
                if value is None:
                    bad.append(row)
                    continue
                column[row] = last = value
                if self.step.is_distinct:
                    taken.add(value)
        return bad
