"""The constraint on the sum of a list."""

from collections.abc import Iterator, Sequence
from typing import Self

from harness.inputs.spec.expressions import polynomials as P
from harness.inputs.spec.expressions.evaluation import compile_expr, is_local
from harness.inputs.spec.model import Expr
from harness.inputs.spec.solving.constraints.base import (
    Constraint,
    Subject,
)
from harness.inputs.spec.solving.constraints.strings import least_total_lengths
from harness.inputs.spec.solving.inequalities import Inequality
from harness.inputs.spec.solving.steps import Draft
from harness.inputs.spec.table import Column, Rows

_MOST_SQUEEZES = 200
"""The most rounds of `Sum._squeeze`, after which all the rows are reported as stuck.

Each leaves four fifths of the way, so these are enough for a distance of about 10^19.
"""


class Sum(Constraint):
    """Meets `sum(n) <= 1000`, `sum(n * m) <= k` and `sum(n^2) <= k`. An equation is two of these.

    The summed term must be monotonic in the field. A repair moves every value towards its goal: the
    bound at which it helps the inequality most.
    """

    def __init__(self, subject: Subject, inequality: Inequality, total: Expr, factor: int) -> None:
        """The inequality is `factor * total + rest >= 0`."""
        super().__init__(subject, inequality)
        self._inequality, self._factor = inequality, factor
        self._term = P.poly(total.args[0])
        self._rest = P.add(inequality.poly, P.poly(total), -factor)
        self._slack = compile_expr(P.expression(inequality.poly))
        self._weight = None
        """What a rise of 1 in a value adds to the slack, if the term is linear."""

        term_rises = True
        if parts := P.linear(self._term, self.field):
            self._weight = compile_expr(P.expression(P.add({}, parts[0], factor)))
            least, most = subject.intervals.of_poly(parts[0])
            term_rises = least >= 0
            self.is_certain = least >= 0 or most <= 0
        self._lowers_values = (factor < 0) == term_rises

        largest_term = -factor * subject.intervals.of_poly(self._term)[1]
        if self._lowers_values and largest_term > 0:
            self.step.full_rows = subject.intervals.of_poly(self._rest)[1] // largest_term
            count = self.field.scope.repeat.count
            if count and P.fields(self._rest) & set(count.fields()):
                self.step.sum_grows_with_rows = True

    @classmethod
    def recognise(cls, subject: Subject) -> Iterator[Self]:
        field = subject.field
        for inequality in subject.inequalities:
            own = [atom for atom in P.atoms(inequality.poly) if field in atom.fields()]
            if len(own) != 1 or own[0].op != "sum" or own[0].scope is not inequality.scope:
                continue
            total, term = own[0], own[0].args[0]
            parts = P.split(inequality.poly, total)
            if not parts or not (factor := P.value_of(parts[0])):
                continue
            if term.scope is field.scope and is_local(term, field) and _is_monotonic(term, subject):
                yield cls(subject, inequality, total, factor)

    def implies(self) -> Iterator[Inequality]:
        """Yields the inequality as it would be with every value at its goal."""
        field, bounds = self.field, self.subject.bounds
        _, outer, rules = self._inequality
        goals = bounds.lows if self._lowers_values else bounds.highs
        for bound in goals:
            if not bound.is_direct:
                continue
            best = P.substituted(self._term, {field.ref: bound.limit}.get)
            if field not in P.fields(best):
                total = P.summed(best, field.scope, outer)
                yield Inequality(P.add(self._rest, total, self._factor), outer, rules + bound.rules)
        if self._term == P.poly(field.ref) and self._lowers_values and outer is field.group:
            for total in least_total_lengths(self.subject):
                yield Inequality(P.add(self._rest, total, self._factor), outer, rules)

    def repair(self, draft: Draft) -> Sequence[int]:
        if not (shortfalls := self._short_lists(draft)):
            return ()
        rows = Rows(draft.table, self.field.scope)
        if self._lowers_values:
            goals = rows.listed(draft.low)
        else:
            goals = rows.listed(draft.high)
        if not self._weight:
            return self._squeeze(draft, goals)

        weights = rows.listed(self._weight(rows))
        bad: list[int] = []
        for span, need in shortfalls:
            if not _share_out(draft.column, span, goals, weights, need):
                bad += span
        return bad

    def _short_lists(self, draft: Draft) -> list[tuple[range, int]]:
        return draft.shortfalls(self.field.scope, self._inequality.scope, self._slack)

    def _squeeze(self, draft: Draft, goals: list[int]) -> Sequence[int]:
        """Repairs a sum that is not linear, by moving values a fifth of the way to their goals.

        It repeats that until the sum fits. Returns the rows of the lists for which it never does.
        """
        column = draft.column
        for _ in range(_MOST_SQUEEZES):
            shortfalls = self._short_lists(draft)
            bad: list[int] = []
            for span, _ in shortfalls:
                if all(column[row] == goals[row] for row in span):
                    bad += span
                for row in span:
                    distance = goals[row] - column[row]
                    move = -(-abs(distance) // 5)  # Rounded up, so that the goal is reached.
                    column[row] += move if distance > 0 else -move
            if bad or not shortfalls:
                return bad
        return range(len(column))


def _is_monotonic(term: Expr, subject: Subject) -> bool:
    """Whether the term only rises, or only falls, as the subject's field rises."""
    poly = P.poly(term)
    if parts := P.linear(poly, subject.field):
        least, most = subject.intervals.of_poly(parts[0])
        if least >= 0 or most <= 0:
            return True
    return bool(poly) and min(poly.values()) > 0 and subject.step.least >= 0


def _share_out(column: Column, rows: range, goals: Column, weights: Column, need: int) -> bool:
    """Gains `need` by moving each value the same share of the way to its goal.

    Returns False, and changes nothing, if the whole way would not be enough.
    """
    room = sum(abs((goals[row] - column[row]) * weights[row]) for row in rows)
    if room < need:
        return False

    # Each row makes up for what the rounding of earlier rows has left over.
    owed = paid = 0
    for row in rows:
        distance, weight = goals[row] - column[row], abs(weights[row])
        owed += abs(distance) * weight
        if not weight:
            continue
        due = owed * need // room - paid
        if due > 0:
            move = min(abs(distance), -(-due // weight))
            column[row] += move if distance > 0 else -move
            paid += move * weight
    return True
