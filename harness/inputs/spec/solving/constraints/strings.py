"""Constraints on a list of strings."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product
from typing import Self

from harness.inputs.spec.expressions import polynomials as P
from harness.inputs.spec.expressions.evaluation import compile_lists, patterns_of
from harness.inputs.spec.expressions.patterns import Pattern, Run, runs_of
from harness.inputs.spec.expressions.polynomials import Poly
from harness.inputs.spec.expressions.terms import apply
from harness.inputs.spec.model import Expr, Kind, Rule, Scope, constant
from harness.inputs.spec.solving.constraints.base import (
    STRINGS,
    Constraint,
    Subject,
)
from harness.inputs.spec.solving.constraints.distinct import distinct_list_rules
from harness.inputs.spec.solving.constraints.occurrences import occurrence_limits
from harness.inputs.spec.solving.inequalities import Inequality
from harness.inputs.spec.solving.steps import Draft

_LONGEST_COUNTED = 30
"""Longer strings are not counted: with two letters or more, they outnumber an input's rows."""


class FreeStrings:
    """Finds a string that is not taken, by enumerating the strings of the same form."""

    def __init__(self, taken: set[str]) -> None:
        self.taken = taken
        self._counters: dict[tuple[Run, ...], Iterator[str]] = {}

    def near(self, text: str, pattern: Pattern, shortest: int, longest: int) -> str | None:
        """Returns a free string as long as `text`, or else shorter, or else longer, if any."""
        forms: Iterable[tuple[Run, ...]]
        if pattern.is_plain and len(letters := pattern.alphabet) > 1:
            lengths = chain(range(len(text), shortest - 1, -1), range(len(text) + 1, longest + 1))
            forms = ((Run(letters, length),) for length in lengths)
        else:
            forms = filter(None, [runs_of(pattern, text)])

        for form in forms:
            if form not in self._counters:
                places = [run.letters for run in form for _ in range(run.length)]
                self._counters[form] = map("".join, product(*places))
            for found in self._counters[form]:
                if found not in self.taken:
                    return found
        return None


class DistinctStrings(Constraint):
    """Meets `distinct(s)`, `distinct(s, t)` and `count(s, s) = 1`, by replacing each repeat.

    It takes no condition, so the rule is also checked afterwards.
    """

    field_kinds = STRINGS

    def __init__(
        self, subject: Subject, rule: Rule, outer: Scope, earlier: Sequence[Expr] = ()
    ) -> None:
        super().__init__(subject)
        self._rule, self._outer = rule, outer
        self._earlier_lists = [compile_lists(expr, outer) for expr in earlier]
        self.step.is_distinct |= outer in self.field.group.chain

    @classmethod
    def recognise(cls, subject: Subject) -> Iterator[Self]:
        for rule, earlier in distinct_list_rules(subject):
            yield cls(subject, rule, rule.scope, earlier)
        for inequality, most in occurrence_limits(subject, -1):
            if most == P.number(1):
                yield cls(subject, inequality.rules[0], subject.field.group)

    def implies(self) -> Iterator[Inequality]:
        """Yields that there are no more rows than strings of these letters and lengths."""
        field = self.field
        assert field.pattern and field.length
        length = self.subject.step_of(field.length)
        letters = len(field.pattern.alphabet)
        if length.most > _LONGEST_COUNTED:
            return
        strings = P.number(sum(letters**n for n in range(length.least, length.most + 1)))
        if field.width and field.width.scope in self._outer.chain:
            strings = P.poly(apply("^", constant(letters), field.width))
        rows = P.summed(P.number(1), field.scope, self._outer)
        yield Inequality(P.add(strings, rows, -1), self._outer, (self._rule,))

    def repair(self, draft: Draft) -> Sequence[int]:
        table, column, bad = draft.table, draft.column, []
        earlier = [lists(table) for lists in self._earlier_lists]
        patterns = patterns_of(self.field, table)
        for group, (start, stop) in enumerate(table.spans(self.field.scope, self._outer)):
            taken = {text for lists in earlier for text in lists[group]}
            clashes = []
            for row in range(start, stop):
                if column[row] in taken:
                    clashes.append(row)
                taken.add(column[row])

            free = FreeStrings(taken)
            for row in clashes:
                text = free.near(column[row], patterns[row], *draft.bounds(row))
                if text is None:
                    bad.append(row)
                else:
                    column[row] = text
                    taken.add(text)
        return bad


def least_total_lengths(subject: Subject) -> Iterator[Poly]:
    """Yields lower limits on the total length of a list of distinct strings.

    It yields nothing unless the subject is their length. For any L, the total is at least L for
    each string, less what the few possible shorter strings save.
    """
    string = subject.field.string
    if subject.field.kind is not Kind.LENGTH or not string or not string.pattern:
        return
    if not subject.step_of(string).is_distinct:
        return
    rows = P.summed(P.number(1), string.scope, string.group)

    most_rows = subject.intervals.of_poly(rows)[1]
    letters = len(string.pattern.alphabet)
    shorter = saved = 0
    for length in range(subject.step.least + 1, _LONGEST_COUNTED):
        shorter += letters ** (length - 1)
        saved += shorter
        if shorter >= most_rows:
            return
        yield P.add(P.number(-saved), rows, length)


class SortedStrings(Constraint):
    """Meets `s[i] <= s[i+1]`, in dictionary order. For `<`, repeats are replaced before sorting."""

    field_kinds = STRINGS

    def __init__(self, subject: Subject, rule: Rule, direction: int) -> None:
        super().__init__(subject, rule)
        self.step.order = direction
        self._distinct = None
        if rule.condition.op == "<":
            self._distinct = DistinctStrings(subject, rule, self.field.scope.outer)

    @classmethod
    def recognise(cls, subject: Subject) -> Iterator[Self]:
        for rule in subject.rules:
            op, args = rule.condition.op, rule.condition.args
            if op in ("<", "<=") and all(arg.field is subject.field for arg in args):
                first, second = map(P.offset, args)
                if first is not None and second is not None and abs(second - first) == 1:
                    yield cls(subject, rule, second - first)

    def repair(self, draft: Draft) -> Sequence[int]:
        column, scope = draft.column, self.field.scope
        bad: Sequence[int] = ()
        if self._distinct:
            bad = self._distinct.repair(draft)
        for start, stop in draft.table.spans(scope, scope.outer):
            strings = sorted(column[start:stop], reverse=self.step.order < 0)
            bounds = map(draft.bounds, range(start, stop))
            # A string cannot move to a row that needs another length.
            if all(a <= len(text) <= b for text, (a, b) in zip(strings, bounds, strict=True)):
                column[start:stop] = strings
        return bad
