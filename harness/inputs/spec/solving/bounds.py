"""The bounds of one field, as expressions over the fields that are made before it."""

from collections.abc import Iterator
from typing import NamedTuple

from harness.inputs.spec.expressions import polynomials as P
from harness.inputs.spec.expressions.evaluation import compile_expr, places_named
from harness.inputs.spec.expressions.polynomials import Poly
from harness.inputs.spec.expressions.terms import apply, folded
from harness.inputs.spec.model import Expr, Rule, Scope, constant
from harness.inputs.spec.solving.inequalities import Inequality
from harness.inputs.spec.solving.intervals import Intervals
from harness.inputs.spec.solving.steps import Step

_MOST_BOUNDS = 8
"""The most bounds on each side to eliminate, as each lower one is paired with each upper one."""


class Bound(NamedTuple):
    """`factor * field >= limit` or `factor * field <= limit`, where the factor is not negative."""

    factor: Poly
    limit: Poly
    rules: tuple[Rule, ...]

    @property
    def is_direct(self) -> bool:
        """Whether the limit applies to the field itself, as the factor is 1."""
        return self.factor == P.number(1)


class Bounds:
    """Solves inequalities for one field, and stores the resulting bounds on its step.

    `unmet` lists the inequalities that those bounds do not ensure, which still need a constraint or
    a check.
    """

    def __init__(self, step: Step, inequalities: list[Inequality], intervals: Intervals) -> None:
        self._step, self._field, self._intervals = step, step.field, intervals
        self.lows: list[Bound] = []
        self.highs: list[Bound] = []
        self.unmet: list[Inequality] = []
        for inequality in inequalities:
            is_met = self._add_linear(inequality)
            if not is_met:
                self.unmet.append(inequality)
        self._discriminants: list[Inequality] = []
        for inequality in self.unmet:
            self._discriminants += self._add_roots(inequality)
        self._set_on_step()

        # The ends of the field's overall range take part in the elimination too.
        for bounds, end, rules in (
            (self.lows, step.least, intervals.reasons.get((step.field, "lower"), ())),
            (self.highs, step.most, intervals.reasons.get((step.field, "upper"), ())),
        ):
            del bounds[_MOST_BOUNDS:]
            bounds.append(Bound(P.number(1), P.number(end), rules))

    def implies(self) -> Iterator[Inequality]:
        """Yields what the earlier fields must satisfy: each lower bound <= each upper bound."""
        yield from self._discriminants
        for low in self.lows:
            for high in self.highs:
                # `low.limit / low.factor <= high.limit / high.factor`, cross-multiplied.
                top, bottom = P.multiply(high.limit, low.factor), P.multiply(low.limit, high.factor)
                yield Inequality(P.add(top, bottom, -1), self._field.scope, low.rules + high.rules)

    def capacities(self, outer: Scope) -> Iterator[tuple[Poly, tuple[Rule, ...]]]:
        """Yields upper limits on the number of distinct values under one row of `outer`.

        Each limit comes with the rules that it follows from.
        """

        def is_shared(bound: Bound) -> bool:
            return bound.is_direct and all(a.scope in outer.chain for a in P.atoms(bound.limit))

        if self._step.domain:
            yield P.number(len(self._step.domain)), ()
        for low in filter(is_shared, self.lows):
            for high in filter(is_shared, self.highs):
                yield P.add(P.add(high.limit, low.limit, -1), P.number(1)), low.rules + high.rules

    def _add_linear(self, inequality: Inequality) -> bool:
        """Adds the bound of an inequality that is linear in the field.

        Returns whether every value within that bound satisfies the inequality.
        """
        field, poly = self._field, inequality.poly
        if inequality.scope is not field.scope:
            return False
        offsets = [P.offset(atom) for atom in P.atoms(poly) if field in atom.fields()]
        if len(offsets) == 1 and offsets[0]:
            # `r[i] <= l[i+1]` bounds l by the row before, if there is one.
            moved = P.shifted(poly, field.scope, -offsets[0])
            if moved and Inequality(moved, field.scope, ()).is_partial:
                poly = moved

        if not (parts := P.linear(poly, field)):
            return False
        slope, rest = parts
        least, most = self._intervals.of_poly(slope)
        if least >= 0:
            self.lows.append(Bound(slope, P.negated(rest), inequality.rules))
        elif most <= 0:
            self.highs.append(Bound(P.negated(slope), rest, inequality.rules))
        # Where the slope is 0, no value of the field can make it hold.
        return bool(least > 0 or most < 0)

    def _add_roots(self, inequality: Inequality) -> Iterator[Inequality]:
        """Bounds the field by the two roots of a quadratic `c + b * x - a * x^2 >= 0`.

        Yields the inequality `discriminant >= 0`, or nothing if it is no such quadratic.
        """
        field, square = self._field, frozenset({(self._field.ref, 2)})
        a = -inequality.poly.get(square, 0)
        if a <= 0 or inequality.scope is not field.scope or inequality.is_partial:
            return
        parts = P.split(P.add(inequality.poly, {square: a}), field.ref)
        if not parts or any(field in P.fields(part) for part in parts):
            return

        b, c = parts
        discriminant = P.add(P.multiply(b, b), c, 4 * a)
        root = P.poly(apply("isqrt", P.expression(discriminant)))
        self.lows.append(Bound(P.number(2 * a), P.add(b, root, -1), inequality.rules))
        self.highs.append(Bound(P.number(2 * a), P.add(b, root), inequality.rules))
        yield inequality._replace(poly=discriminant)

    def _set_on_step(self) -> None:
        step = self._step
        if low := self._tightest(self.lows, step.least, is_upper=False):
            step.low_expr, step.low = low, compile_expr(low)
        if high := self._tightest(self.highs, step.most, is_upper=True):
            step.high_expr, step.high = high, compile_expr(high)
        step.by_row = any(end and end.scope not in self._field.group.chain for end in (low, high))

    def _tightest(self, bounds: list[Bound], end: int, is_upper: bool) -> Expr | None:
        """Returns one expression for the tightest bound of a side, or None if that is always `end`.

        `end` is that side's end of the field's overall range.
        """
        limits, needs_end = [], True
        for bound in bounds:
            limit = _solved(bound, end, is_upper)
            least, most = self._intervals.of(limit)
            if is_upper:
                can_be_tighter, is_never_looser = least < end, most <= end
            else:
                can_be_tighter, is_never_looser = most > end, least >= end
            if limit.scope and can_be_tighter:
                limits.append(limit)
                is_plain = all(part.op in ("field", "constant", "+", "-") for part in limit.walk())
                if is_plain and is_never_looser:
                    needs_end = False

        if not limits:
            return None
        if needs_end:
            limits.append(constant(end))
        if is_upper:
            return folded("min", limits)
        return folded("max", limits)


def _solved(bound: Bound, end: int, is_upper: bool) -> Expr:
    """Returns `limit / factor`, rounded inwards. On rows where it names a missing place: `end`."""
    limit = P.expression(bound.limit)
    if not bound.is_direct:
        factor = apply("max", P.expression(bound.factor), constant(1))
        if not is_upper:
            # Adding `factor - 1` makes the division round up.
            limit = P.expression(P.add(P.add(bound.limit, P.poly(factor)), P.number(-1)))
        limit = apply("//", limit, factor)
    # This is `limit if exists else end`, written as `(limit - end) * exists + end`.
    for place in dict.fromkeys(places_named(limit)):
        beyond = apply("*", apply("-", limit, constant(end)), place._replace(op="exists"))
        limit = apply("+", beyond, constant(end))
    return limit
