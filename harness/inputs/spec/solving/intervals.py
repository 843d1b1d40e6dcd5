"""The least and greatest value that each field, and so each expression, can have."""

import math
from collections.abc import Sequence
from typing import Any

from harness.inputs.spec.errors import BadSpec
from harness.inputs.spec.expressions import polynomials as P
from harness.inputs.spec.expressions.interval_arithmetic import (
    EVERYTHING,
    Interval,
    addition,
    is_infinite,
    product,
    raised,
)
from harness.inputs.spec.expressions.operators import LEAVES, Reach, operator_of
from harness.inputs.spec.expressions.polynomials import Poly
from harness.inputs.spec.model import Expr, Field, Kind, Model, Rule, Scope
from harness.inputs.spec.solving.inequalities import Inequality, inequalities

_ROUNDS = 12
"""Of narrowing. Bounds such as `a < b; b < a` would close in by 1 for ever."""


def contradiction(rules: Sequence[Rule]) -> BadSpec:
    ordered = sorted({(rule.line, rule.text) for rule in rules}, reverse=True)
    (line, text), others = ordered[0], [f"{t} (line {n})" for n, t in ordered[1:4]]
    if not others:
        return BadSpec(f"{text} can never hold; mend the rule", line)
    return BadSpec(f"{text} contradicts {' and '.join(others)}; loosen one of them", line)


class Intervals:
    """An interval for each field, which inequalities narrow."""

    def __init__(self, model: Model) -> None:
        self.known = dict.fromkeys(model.fields, EVERYTHING)
        self.reasons: dict[tuple[Field, bool], tuple[Rule, ...]] = {}
        """For each field's lower (False) and upper (True) end."""
        for field in model.fields:
            if field.kind is Kind.LENGTH:
                self.known[field] = 0, math.inf
            elif field.kind is Kind.LETTER and field.string and field.string.pattern:
                alphabet = field.string.pattern.alphabet
                self.known[field] = ord(min(alphabet)), ord(max(alphabet))

    def of_poly(self, poly: Poly) -> Interval:
        total: Interval = 0, 0
        for term, factor in poly.items():
            part: Interval = factor, factor
            for atom, power in term:
                own = self.of(atom)
                if power > 1:
                    own = raised(own, (power, power))
                part = product(part, own)
            total = addition(total, part)
        return total

    def of(self, expr: Expr) -> Interval:
        """For a string, the range of its length."""
        if expr.op in LEAVES:
            return self._of_leaf(expr)
        operator = operator_of(expr)
        args = [self.of(arg) for arg in expr.args]
        if operator.reach is Reach.LIST:
            args.append(self._length_of_list(expr))
        return operator.interval(*args)

    def _of_leaf(self, expr: Expr) -> Interval:
        if expr.op == "exists":
            return 0, 1
        if expr.field:
            return self.known[expr.field.length or expr.field]
        if expr.op == "place":
            assert expr.scope and expr.scope.count
            return 1, max(1, self.of(expr.scope.count)[1])
        if isinstance(expr.value, str):
            return len(expr.value), len(expr.value)
        return expr.value, expr.value

    def _length_of_list(self, expr: Expr) -> Interval:
        outer, inner = expr.scope, expr.args[-1].scope
        assert outer
        length: Interval = 1, 1
        for scope in (inner or outer).chain[len(outer.chain) :]:
            assert scope.count
            low, high = self.of(scope.count)
            length = product(length, (max(0, low), high))
        return length

    def why(self, inequality: Inequality) -> tuple[Rule, ...]:
        """The rules that keep a polynomial from being larger."""
        rules = list(inequality.rules)
        for term, factor in inequality.poly.items():
            for field in P.fields({term: factor}):
                rules += self.reasons.get((field, factor > 0), ())
        return tuple(dict.fromkeys(rules))

    def narrow(self, system: Sequence[Inequality], choices: Sequence[Rule] = ()) -> None:
        """Bounds propagation, also through an `or`. Raises `BadSpec` at a contradiction."""
        solved = [
            (inequality, atom.field, parts)
            for inequality in system
            if not inequality.is_partial
            for atom in sorted(
                P.atoms(inequality.poly), key=lambda a: a.field.name if a.field else ""
            )
            if atom.field and atom.scope in inequality.scope.chain
            if (parts := P.linear(inequality.poly, atom.field))
        ]
        for _ in range(_ROUNDS):
            before = dict(self.known)
            for inequality, field, (slope, rest) in solved:
                if self.has_rows(inequality.scope.chain[len(field.scope.chain) :]):
                    self._solve(inequality, field, self.of_poly(slope), self.of_poly(rest)[1])
            for rule in choices:
                self._hull(rule)
            if before == self.known:
                break

    def has_rows(self, scopes: Sequence[Scope]) -> bool:
        """Whether none can be empty. A rule on a list that may be says nothing of other names."""
        return all(scope.count and self.of(scope.count)[0] > 0 for scope in scopes)

    def _solve(self, inequality: Inequality, field: Field, slope: Interval, rest: Any) -> None:
        """Narrows the field by `slope * field + rest >= 0`, given the greatest rest."""
        if is_infinite(rest) or slope[0] <= 0 <= slope[1]:
            return
        reach = max(0 if is_infinite(x) else rest // abs(x) for x in slope)
        if slope[0] > 0:
            self.restrict(field, (-reach, math.inf), inequality)
        else:
            self.restrict(field, (-math.inf, reach), inequality)

    def restrict(self, field: Field, limit: Interval, inequality: Inequality) -> None:
        """Narrows the field to the limit, and notes the rules behind it for a message."""
        low, high = self.known[field]
        if limit[0] <= low and high <= limit[1]:
            return
        others = {term: x for term, x in inequality.poly.items() if (field.ref, 1) not in term}
        why = self.why(inequality._replace(poly=others))
        for end, moved in ((False, limit[0] > low), (True, limit[1] < high)):
            if moved:
                self.reasons[field, end] = why
        self.known[field] = low, high = max(low, limit[0]), min(high, limit[1])
        if low > high:
            raise contradiction(
                [r for end in (False, True) for r in self.reasons.get((field, end), ())]
            )

    def _hull(self, rule: Rule) -> None:
        """Narrows each field of an `or` to the least interval that holds it under every option."""
        outcomes = []
        known, reasons = self.known, self.reasons
        for option in _parts(rule.condition, "or"):
            self.known, self.reasons = dict(known), dict(reasons)
            try:
                self.narrow([i for p in _parts(option, "and") for i in inequalities(p, rule) or ()])
                outcomes.append(self.known)
            except BadSpec:
                pass
        self.known, self.reasons = known, reasons
        for field in rule.condition.fields() if outcomes else ():
            hull = min(o[field][0] for o in outcomes), max(o[field][1] for o in outcomes)
            self.restrict(field, hull, Inequality({}, rule.scope, (rule,)))


def _parts(expr: Expr, op: str) -> list[Expr]:
    if expr.op == op:
        return [part for arg in expr.args for part in _parts(arg, op)]
    return [expr]
