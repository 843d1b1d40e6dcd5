"""Solves the inequalities on one field, and says what they ask of the fields made before it.

This is Fourier-Motzkin elimination: a field has a value only if each of its lower bounds is at
most each upper one. So `2 <= x < y <= 99` keeps x below 99, and `sum(n) <= 1000` keeps t small.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from harness.inputs.spec import polynomials as P
from harness.inputs.spec.evaluation import compile_expr, compile_failures, places_named
from harness.inputs.spec.model import Expr, Field, Kind, Rule, Scope, constant
from harness.inputs.spec.operators import ROW_OPERATORS
from harness.inputs.spec.polynomials import Poly
from harness.inputs.spec.solving import fitters, places
from harness.inputs.spec.solving.extremes import fit_extremes
from harness.inputs.spec.solving.inequalities import Inequality
from harness.inputs.spec.solving.intervals import Intervals
from harness.inputs.spec.solving.occurrences import fit_occurrences
from harness.inputs.spec.solving.steps import Check, Repair, Step
from harness.inputs.spec.terms import apply, folded

_MOST_BOUNDS = 8
"""On each side, of those that are combined in pairs."""


class Bound(NamedTuple):
    """`factor * field` is at least, or at most, `limit`. The factor is not negative."""

    factor: Poly
    limit: Poly
    rules: tuple[Rule, ...]


def is_local(expr: Expr, field: Field) -> bool:
    if expr.op in ROW_OPERATORS:
        return all(is_local(arg, field) for arg in expr.args)
    return expr.op == "field" or field not in expr.fields()


def check_of(condition: Expr, scope: Scope, rule: Rule, field: Field) -> Check:
    local = scope is field.scope and is_local(condition, field)
    return Check(condition, scope, rule, compile_failures(condition), local)


def _counted(total: Expr, field: Field) -> int | None:
    """The value, if this is how many times that the field has one."""
    if total.op != "sum" or total.args[0].op != "=" or field.kind is Kind.TEXT:
        return None
    subject, value = total.args[0].args
    return int(value.value) if subject == field.ref and not value.scope else None


class Solver:
    """Gives a step its bounds, and the fitters for order and for sums."""

    def __init__(self, step: Step, intervals: Intervals) -> None:
        self._step, self._field, self._intervals = step, step.field, intervals
        self._lows: list[Bound] = []
        self._highs: list[Bound] = []
        self._sums: list[tuple[Inequality, Expr, int]] = []
        self._neighbours: list[tuple[Inequality, int, int, Poly]] = []
        self.fitted: list[Check] = []
        """What the fitters see to."""
        self.order_fitters: list[Repair] = []

    def solve(self, ones: Sequence[Inequality]) -> list[Inequality]:
        step = self._step
        ways = self._bound, self._sum, self._counts, self._neighbour
        others = [one for one in ones if not any(meets(one) for meets in ways)]
        step.checks += map(self._check, others)
        derived = [part for one in others for part in self._between_roots(one)]
        reasons = self._intervals.reasons
        for bounds, upper, end in ((self._lows, False, step.least), (self._highs, True, step.most)):
            limit = self._combined(bounds, upper, end)
            if upper:
                step.high_expr, step.high = limit, limit and compile_expr(limit)
            else:
                step.low_expr, step.low = limit, limit and compile_expr(limit)
            step.by_row |= bool(limit and limit.scope not in self._field.group.chain)
            del bounds[_MOST_BOUNDS:]
            bounds.append(Bound(P.number(1), P.number(end), reasons.get((self._field, upper), ())))
        derived += [*self._between_bounds(), *self._fit_sums(), *self._fit_neighbours()]
        for one in others if self._field.kind is not Kind.TEXT else ():
            derived += fit_extremes(step, one, self._intervals)
            derived += fit_occurrences(step, one, self.ranges(self._field.group))
            self.order_fitters += places.in_order(step, one)
        return derived

    def _check(self, one: Inequality) -> Check:
        return check_of(one.condition(), one.scope, one.rules[0], self._field)

    def _bound(self, one: Inequality) -> bool:
        field, poly = self._field, one.poly
        if one.scope is not field.scope:
            return False
        own = [P.offset(atom) for atom in P.atoms(poly) if field in atom.fields()]
        if len(own) == 1 and own[0]:
            # The row that the rule was written for must still exist, after the shift.
            moved = P.shifted(poly, field.scope, -own[0])
            poly = moved if moved and Inequality(moved, one.scope, ()).is_partial else poly
        if not (parts := P.linear(poly, field)):
            return False
        slope, rest = parts
        least, most = self._intervals.of_poly(slope)
        if least >= 0:
            self._lows.append(Bound(slope, P.negated(rest), one.rules))
        elif most <= 0:
            self._highs.append(Bound(P.negated(slope), rest, one.rules))
        if least == 0 or most == 0:
            self._step.checks.append(self._check(one))
        return bool(least >= 0 or most <= 0)

    def _between_roots(self, one: Inequality) -> Iterator[Inequality]:
        """Bounds from `c + b * x - a * x^2 >= 0`, as in `x^2 + y^2 <= r^2`. It must have roots."""
        field, square = self._field, frozenset({(self._field.ref, 2)})
        a = -one.poly.get(square, 0)
        parts = P.split(P.add(one.poly, {square: a}), field.ref) if a > 0 else None
        if not parts or one.scope is not field.scope or one.is_partial:
            return
        b, c = parts
        if field not in P.fields(b) | P.fields(c):
            discriminant = P.add(P.multiply(b, b), c, 4 * a)
            root = P.poly(apply("isqrt", P.expression(discriminant)))
            self._lows.append(Bound(P.number(2 * a), P.add(b, root, -1), one.rules))
            self._highs.append(Bound(P.number(2 * a), P.add(b, root), one.rules))
            yield one._replace(poly=discriminant)

    def _combined(self, bounds: Sequence[Bound], upper: bool, end: int) -> Expr | None:
        limits, covered = [], False
        for bound in bounds:
            limit = P.expression(bound.limit)
            if bound.factor != P.number(1):
                factor = apply("max", P.expression(bound.factor), constant(1))
                up = P.expression(P.add(P.add(bound.limit, P.poly(factor)), P.number(-1)))
                limit = apply("//", limit if upper else up, factor)
            for place in dict.fromkeys(places_named(limit)):
                beyond = apply("*", apply("-", limit, constant(end)), place._replace(op="exists"))
                limit = apply("+", beyond, constant(end))
            least, most = self._intervals.of(limit)
            if limit.scope and (least < end if upper else most > end):
                limits.append(limit)
                is_plain = all(part.op in ("field", "constant", "+", "-") for part in limit.walk())
                covered |= is_plain and (most <= end if upper else least >= end)
        if not limits:
            return None
        return folded("min" if upper else "max", limits + [constant(end)] * (not covered))

    def _between_bounds(self) -> Iterator[Inequality]:
        for low in self._lows:
            for high in self._highs:
                room = P.multiply(high.limit, low.factor), P.multiply(low.limit, high.factor)
                yield Inequality(P.add(*room, -1), self._field.scope, low.rules + high.rules)

    def ranges(self, outer: Scope) -> Iterator[tuple[Poly, tuple[Rule, ...]]]:
        """Upper limits on how many values the field can have under a row of `outer`."""

        def outside(bounds: list[Bound]) -> list[Bound]:
            plain = [bound for bound in bounds if bound.factor == P.number(1)]
            return [b for b in plain if all(a.scope in outer.chain for a in P.atoms(b.limit))]

        if self._step.domain:
            yield P.number(len(self._step.domain)), ()
        for low in outside(self._lows):
            for high in outside(self._highs):
                yield P.add(P.add(high.limit, low.limit, -1), P.number(1)), low.rules + high.rules

    def _sum(self, one: Inequality) -> bool:
        own = [atom for atom in P.atoms(one.poly) if self._field in atom.fields()]
        if self._field.kind is Kind.TEXT:
            return False
        if len(own) != 1 or own[0].op != "sum" or own[0].scope is not one.scope:
            return False
        inner, parts = own[0].args[0], P.split(one.poly, own[0])
        factor = parts and P.value_of(parts[0])
        if not factor or inner.scope is not self._field.scope or not is_local(inner, self._field):
            return False
        self._sums.append((one, own[0], factor))
        return True

    def _counts(self, one: Inequality) -> bool:
        """It compares how often some values come."""
        field, worth = self._field, {}
        for term, factor in one.poly.items():
            if field in P.fields({term: factor}):
                (atom, power), *others = term
                value = _counted(atom, field) if atom.scope is one.scope else None
                if value is None or power > 1 or others:
                    return False
                worth[value] = factor
        if not worth:
            return False
        self._step.repairs.append(
            fitters.balanced(self._step, one.scope, worth, P.expression(one.poly))
        )
        self._step.checks.append(self._check(one))
        return True

    def _fit_sums(self) -> Iterator[Inequality]:
        step, field = self._step, self._field
        for one, total, factor in self._sums:
            inner, slack = total.args[0], P.expression(one.poly)
            rest, each = P.add(one.poly, P.poly(total), -factor), P.poly(inner)
            if (value := _counted(total, field)) is not None:
                step.repairs.append(fitters.quota(step, one.scope, value, slack, factor))
                step.rare |= (
                    {value} if factor < 0 and self._intervals.of_poly(rest)[1] <= 20 else set()
                )
                bests = [(P.number(int(factor > 0)), one.rules)]
                step.checks.append(self._check(one))
            else:
                slope = (P.linear(each, field) or (None,))[0]
                least, most = self._intervals.of_poly(slope) if slope else (-1, 1)
                is_growing = min(each.values()) > 0 and step.least >= 0
                if least < 0 < most and not is_growing:
                    step.checks.append(self._check(one))
                    continue
                falls = (factor < 0) == (least >= 0 or not slope)
                weight = slope and P.expression(P.add({}, slope, factor))
                step.repairs.append(fitters.budget(field, one.scope, slack, weight or None, falls))
                if falls and (largest := -factor * self._intervals.of_poly(each)[1]) > 0:
                    step.full_rows = self._intervals.of_poly(rest)[1] // largest
                (self.fitted if slope else step.checks).append(self._check(one))
                bests = [
                    (P.substituted(each, {field.ref: bound.limit}.get), one.rules + bound.rules)
                    for bound in (self._lows if falls else self._highs)
                    if bound.factor == P.number(1)
                ]
            for best, rules in bests:
                if field not in P.fields(best):
                    best = P.summed(best, field.scope, one.scope)
                    yield Inequality(P.add(rest, best, factor), one.scope, rules)

    def _neighbour(self, one: Inequality) -> bool:
        field = self._field
        offsets = [P.offset(atom) for atom in P.atoms(one.poly) if field in atom.fields()]
        known = sorted(offset for offset in offsets if offset is not None)
        if one.scope is not field.scope or len(offsets) != 2 or known not in ([-1, 0], [0, 1]):
            return False
        poly = P.shifted(one.poly, field.scope, -known[1])
        before = poly and P.split(poly, P.neighbour(field, -1))
        own = before and P.linear(before[1], field)
        if (
            not before
            or not own
            or not (a := P.value_of(own[0]))
            or not (b := P.value_of(before[0]))
        ):
            return False
        self._neighbours.append((one, a, b, own[1]))
        return True

    def _fit_neighbours(self) -> Iterator[Inequality]:
        field, gaps, others = self._field, dict[bool, int](), []
        for one, a, b, rest in self._neighbours:
            gap = P.value_of(P.negated(rest))
            if a == -b and abs(a) == 1 and gap is not None and gap >= 0:
                gaps[a < 0] = max(gap, gaps.get(a < 0, 0))
                self._step.order = a
                self._step.is_distinct |= gap > 0
                self.fitted.append(self._check(one))
                outer = field.scope.parent or field.scope
                needed = P.add(P.summed(P.number(gap), field.scope, outer), P.number(1 - gap))
                for room, rules in self.ranges(outer) if gap else ():
                    yield Inequality(P.add(room, needed, -1), outer, one.rules + rules)
            else:
                others.append(one)
        if others or len(gaps) > 1:
            limits = [(a, b, P.expression(rest)) for _, a, b, rest in self._neighbours]
            self.order_fitters.append(fitters.stepwise(field, limits))
            self.fitted += map(self._check, others)
        self.order_fitters += [fitters.ordered(field, gap, down) for down, gap in gaps.items()]
