"""The constraint on the least and the greatest value of a list."""

from collections.abc import Iterator, Sequence
from typing import Self

from harness.inputs.spec.expressions import polynomials as P
from harness.inputs.spec.expressions.evaluation import compile_expr
from harness.inputs.spec.expressions.polynomials import Poly
from harness.inputs.spec.model import Expr
from harness.inputs.spec.solving.constraints.base import Constraint, Subject
from harness.inputs.spec.solving.inequalities import Inequality
from harness.inputs.spec.solving.steps import Draft

_Ends = tuple[int, int]
"""A (min, max) pair."""


class Extremes(Constraint):
    """Meets `max(a) - min(a) <= k` and `max(a) = 100`, by rescaling the list to new ends."""

    def __init__(
        self, subject: Subject, inequality: Inequality, factors: _Ends, rest: Poly
    ) -> None:
        """The inequality is `factors[0] * min + factors[1] * max + rest >= 0`."""
        super().__init__(subject, inequality)
        self._inequality, self._factors, self._rest = inequality, factors, rest
        self._slack = compile_expr(P.expression(inequality.poly))

    @classmethod
    def recognise(cls, subject: Subject) -> Iterator[Self]:
        field = subject.field
        for inequality in subject.inequalities:
            rest = dict(inequality.poly)
            least, greatest = (
                rest.pop(P.monomial(Expr(op, (field.ref,), scope=inequality.scope)), 0)
                for op in ("least", "greatest")
            )
            if (least or greatest) and field not in P.fields(rest):
                yield cls(subject, inequality, (least, greatest), rest)

    def implies(self) -> Iterator[Inequality]:
        """Yields the inequality with the best possible ends, unless the list may be empty."""
        lists = self.field.scope.chain[len(self._inequality.scope.chain) :]
        if self.subject.intervals.has_rows(lists):
            best = max(map(self._worth, _corners(self.step.least, self.step.most)))
            yield self._inequality._replace(poly=P.add(self._rest, P.number(best)))

    def repair(self, draft: Draft) -> Sequence[int]:
        column = draft.column
        for rows, need in draft.shortfalls(self.field.scope, self._inequality.scope, self._slack):
            values = column[rows.start : rows.stop]
            if not values:
                continue
            ends = min(values), max(values)
            lows, highs = zip(*map(draft.bounds, rows), strict=True)
            wanted = self._worth(ends) + need
            corners = [c for c in _corners(min(lows), max(highs)) if self._worth(c) >= wanted]
            if corners:
                values = _rescaled(values, *self._towards(ends, draft.dice.choice(corners), need))
                # Each value is clamped to its row's bounds.
                column[rows.start : rows.stop] = map(min, highs, map(max, lows, values))
        return ()

    def _worth(self, ends: _Ends) -> int:
        """Returns what a list with these ends adds to the left side of the inequality."""
        min_factor, max_factor = self._factors
        least, greatest = ends
        return min_factor * least + max_factor * greatest

    def _towards(self, ends: _Ends, corner: _Ends, need: int) -> _Ends:
        """Returns the ends, moved just far enough towards a corner to gain `need`."""
        gain = self._worth(corner) - self._worth(ends)
        moved = list(ends)
        for side, factor in enumerate(self._factors):
            if factor:
                rounding = gain - 1 if factor > 0 else 0
                moved[side] += (need * (corner[side] - ends[side]) + rounding) // gain
        least, greatest = moved

        # Both ends were rounded in our favour, which could break the other half of an equation.
        surplus = self._worth((least, greatest)) - self._worth(ends) - need
        _, max_factor = self._factors
        _, old_greatest = ends
        if surplus == abs(max_factor) > 0 and greatest != old_greatest:
            greatest -= surplus // max_factor
        if least > greatest:
            return corner
        return least, greatest


def _corners(low: int, high: int) -> list[_Ends]:
    """Returns the corners of `low <= min <= max <= high`, where any linear function peaks."""
    return [(low, low), (low, high), (high, high)]


def _rescaled(values: list[int], least: int, greatest: int) -> list[int]:
    """Maps the values linearly onto the range from `least` to `greatest`."""
    low, high = min(values), max(values)
    if low == high:
        return [least] * (len(values) - 1) + [greatest]
    return [least + (value - low) * (greatest - least) // (high - low) for value in values]
