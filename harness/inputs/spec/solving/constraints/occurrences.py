"""Constraints on how often each value occurs in its list, which a spec writes `count(a, a)`."""

from collections.abc import Iterator, Sequence
from typing import Self

from harness.inputs.spec.expressions import polynomials as P
from harness.inputs.spec.expressions.evaluation import compile_expr
from harness.inputs.spec.expressions.functions import occurrences
from harness.inputs.spec.expressions.polynomials import Poly
from harness.inputs.spec.expressions.terms import apply, folded
from harness.inputs.spec.model import Expr, Rule, Scope, constant
from harness.inputs.spec.solving.constraints.base import Condition, Constraint, Subject
from harness.inputs.spec.solving.constraints.distinct import distinct_tuple_rules
from harness.inputs.spec.solving.inequalities import Inequality
from harness.inputs.spec.solving.steps import Draft


def occurrence_limits(subject: Subject, sign: int) -> Iterator[tuple[Inequality, Poly]]:
    """Yields (inequality, rest) for each `sign * count(a, a) + rest >= 0` on the field.

    The rest must be the same for a whole list.
    """
    field = subject.field
    term = P.monomial(Expr("occurrences", (field.ref,), scope=field.scope))
    for inequality in subject.inequalities:
        rest = dict(inequality.poly)
        if rest.pop(term, 0) != sign or field in P.fields(rest):
            continue
        if all(atom.scope in field.group.chain for atom in P.atoms(rest)):
            yield inequality, rest


class FewestOccurrences(Constraint):
    """Meets `count(a, a) >= k`, by giving each k rows that are adjacent by value the same one."""

    def __init__(self, subject: Subject, inequality: Inequality, fewest: Poly) -> None:
        super().__init__(subject, inequality)
        self._fewest = compile_expr(P.expression(fewest))

    @classmethod
    def recognise(cls, subject: Subject) -> Iterator[Self]:
        for inequality, rest in occurrence_limits(subject, 1):
            yield cls(subject, inequality, P.negated(rest))

    def repair(self, draft: Draft) -> Sequence[int]:
        column, field = draft.column, self.field
        for span, fewest in draft.lists_with(field.scope, field.group, self._fewest):
            values = column[span.start : span.stop]
            if min(occurrences(values, values), default=fewest) >= fewest:
                continue
            rows = sorted(span, key=column.__getitem__)
            # The last set takes in the rows that are left over.
            last_set = max(0, len(rows) // fewest - 1)
            for at, row in enumerate(rows):
                low, high = draft.bounds(row)
                shared = column[rows[min(at // fewest, last_set) * fewest]]
                column[row] = max(low, min(high, shared))
        return ()


class _OccurrenceLimit(Constraint):
    """Base class for a rule that no value occurs more than `most` times under a row of `outer`."""

    def __init__(
        self, subject: Subject, outer: Scope, most: Poly, rules: tuple[Rule, ...], *taken: Condition
    ) -> None:
        super().__init__(subject, *taken)
        self._outer, self._most, self._rules = outer, most, rules
        self._evaluate_most = compile_expr(P.expression(most))

    def implies(self) -> Iterator[Inequality]:
        """Yields that the range has enough values for all the rows."""
        rows = P.summed(P.number(1), self.field.scope, self._outer)
        for values, rules in self.subject.bounds.capacities(self._outer):
            room = P.multiply(values, self._most)
            yield Inequality(P.add(room, rows, -1), self._outer, self._rules + rules)

    def repair(self, draft: Draft) -> Sequence[int]:
        bad = []
        for rows, most in draft.lists_with(self.field.scope, self._outer, self._evaluate_most):
            if len(rows) > most:
                bad += _thin_out(draft, rows, most)
        return bad


def _thin_out(draft: Draft, rows: range, most: int) -> list[int]:
    """Gives each surplus row the next value that has room, cyclically. Returns any left over."""
    column, bad = draft.column, []
    times: dict[int, int] = {}
    spare = None
    for row in rows:
        if times.get(column[row], 0) >= most:
            low, high = draft.bounds(row)
            if spare is None:
                spare = column[row]
            for _ in range(min(high - low + 1, len(rows))):
                if low <= spare <= high and times.get(spare, 0) < most:
                    column[row] = spare
                    break
                if low <= spare < high:
                    spare += 1
                else:
                    spare = low
            else:
                bad.append(row)
        times[column[row]] = times.get(column[row], 0) + 1
    return bad


class MostOccurrences(_OccurrenceLimit):
    """Meets `count(a, a) <= k`."""

    @classmethod
    def recognise(cls, subject: Subject) -> Iterator[Self]:
        for inequality, most in occurrence_limits(subject, -1):
            yield cls(subject, subject.field.group, most, inequality.rules, inequality)


class RoomInTuples(_OccurrenceLimit):
    """Prepares x for `distinct((x, y))`: no x may occur more often than y has values.

    It takes no condition. `DistinctTuples` meets the rule when y is generated.
    """

    @classmethod
    def recognise(cls, subject: Subject) -> Iterator[Self]:
        for rule, others in distinct_tuple_rules(subject):
            if any(map(subject.is_known, others)):
                continue
            sizes = [_most_values(subject, other, rule.scope) for other in others]
            if others and all(sizes):
                room = folded("*", [size for size in sizes if size])
                yield cls(subject, rule.scope, P.poly(room), (rule,))


def _most_values(subject: Subject, part: Expr, outer: Scope) -> Expr | None:
    """Returns a limit on the number of values of a tuple's later part under a row of `outer`.

    Returns None if no limit is known.
    """
    if part.op != "field" or not part.field:
        return None
    if pattern := part.field.pattern:
        if pattern.kind != "letters":
            return None
        return constant(len(pattern.letters))
    step = subject.step_of(part.field)
    if step.domain:
        return constant(len(step.domain))

    def shared(bound: Expr | None, end: int) -> Expr:
        if bound and bound.scope in outer.chain and subject.is_known(bound):
            return bound
        return constant(end)

    low, high = shared(step.low_expr, step.least), shared(step.high_expr, step.most)
    return apply("+", apply("-", high, low), constant(1))
