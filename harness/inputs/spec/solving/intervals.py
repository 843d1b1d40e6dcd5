"""Interval propagation: the least and greatest possible value of each field and expression.

Each inequality is solved for each of its fields, with the others at their most favourable values,
until nothing changes. So `1 <= x < y <= 9` narrows x to [1, 8] and y to [2, 9].
"""

import math
from collections.abc import Sequence
from typing import Any, Literal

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

Side = Literal["lower", "upper"]

_ROUNDS = 12
"""The most rounds of narrowing. Bounds such as `a < b; b < a` would close in by 1 for ever."""


def contradiction(rules: Sequence[Rule]) -> BadSpec:
    """Returns the error for rules that cannot all hold. It names the last four of them."""
    ordered = sorted({(rule.line, rule.text) for rule in rules}, reverse=True)
    line, text = ordered[0]
    others = [f"{t} (line {n})" for n, t in ordered[1:4]]
    if not others:
        return BadSpec(f"{text} can never hold; mend the rule", line)
    return BadSpec(f"{text} contradicts {' and '.join(others)}; loosen one of them", line)


class Intervals:
    """An interval for each field, which inequalities narrow."""

    def __init__(self, model: Model) -> None:
        self.by_field = dict.fromkeys(model.fields, EVERYTHING)
        self.reasons: dict[tuple[Field, Side], tuple[Rule, ...]] = {}
        """The rules behind each end of each field's interval, for error messages."""
        for field in model.fields:
            if field.kind is Kind.LENGTH:
                self.by_field[field] = 0, math.inf
            elif field.kind is Kind.LETTER and field.string and field.string.pattern:
                alphabet = field.string.pattern.alphabet
                self.by_field[field] = ord(min(alphabet)), ord(max(alphabet))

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
        """Returns the interval of an expression's value, or for a string that of its length."""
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
            return self.by_field[expr.field.length or expr.field]
        if expr.op == "place":
            assert expr.scope and expr.scope.count
            return 1, max(1, self.of(expr.scope.count)[1])
        if isinstance(expr.value, str):
            return len(expr.value), len(expr.value)
        return expr.value, expr.value

    def _length_of_list(self, expr: Expr) -> Interval:
        """Returns the interval of the number of values that an aggregate such as `sum` takes."""
        outer, inner = expr.scope, expr.args[-1].scope
        assert outer
        length: Interval = 1, 1
        for scope in (inner or outer).chain[len(outer.chain) :]:
            assert scope.count
            low, high = self.of(scope.count)
            length = product(length, (max(0, low), high))
        return length

    def limiting_rules(self, inequality: Inequality) -> tuple[Rule, ...]:
        """Returns the rules that keep an inequality's polynomial from being larger, and its own."""
        rules = list(inequality.rules)
        for term, factor in inequality.poly.items():
            # A positive term is held down by upper bounds, and a negative one by lower bounds.
            side: Side = "upper" if factor > 0 else "lower"
            for field in P.fields({term: factor}):
                rules += self.reasons.get((field, side), ())
        return tuple(dict.fromkeys(rules))

    def narrow(self, system: Sequence[Inequality], choices: Sequence[Rule] = ()) -> None:
        """Narrows the intervals by the inequalities, and by `choices`, which are `or` rules.

        Raises `BadSpec` at a contradiction.
        """
        linear_forms = []
        for inequality in system:
            if inequality.is_partial:
                continue
            for atom in sorted(P.atoms(inequality.poly), key=_field_name):
                if not atom.field or atom.scope not in inequality.scope.chain:
                    continue
                if parts := P.linear(inequality.poly, atom.field):
                    linear_forms.append((inequality, atom.field, parts))

        for _ in range(_ROUNDS):
            before = dict(self.by_field)
            for inequality, field, (slope, rest) in linear_forms:
                if self.has_rows(inequality.scope.chain[len(field.scope.chain) :]):
                    self._solve(inequality, field, self.of_poly(slope), self.of_poly(rest)[1])
            for rule in choices:
                self._narrow_by_alternatives(rule)
            if before == self.by_field:
                break

    def has_rows(self, scopes: Sequence[Scope]) -> bool:
        """Whether every one of these scopes is sure to have a row.

        A rule on a list that may be empty says nothing about the names outside that list.
        """
        return all(scope.count and self.of(scope.count)[0] > 0 for scope in scopes)

    def _solve(self, inequality: Inequality, field: Field, slope: Interval, rest: Any) -> None:
        """Narrows the field by `slope * field + rest >= 0`, given the greatest rest."""
        if is_infinite(rest) or slope[0] <= 0 <= slope[1]:
            return
        # The bound must hold for any slope, so it is the looser of those at the slope's two ends.
        reach = max(0 if is_infinite(x) else rest // abs(x) for x in slope)
        if slope[0] > 0:
            self.restrict(field, (-reach, math.inf), inequality)
        else:
            self.restrict(field, (-math.inf, reach), inequality)

    def restrict(self, field: Field, limit: Interval, inequality: Inequality) -> None:
        """Narrows the field to the limit, and notes the rules behind it for a message."""
        low, high = self.by_field[field]
        new_low, new_high = limit
        if new_low <= low and high <= new_high:
            return

        others = {term: x for term, x in inequality.poly.items() if (field.ref, 1) not in term}
        rules = self.limiting_rules(inequality._replace(poly=others))
        if new_low > low:
            self.reasons[field, "lower"] = rules
        if new_high < high:
            self.reasons[field, "upper"] = rules

        low, high = max(low, new_low), min(high, new_high)
        self.by_field[field] = low, high
        if low > high:
            lower_rules = self.reasons.get((field, "lower"), ())
            upper_rules = self.reasons.get((field, "upper"), ())
            raise contradiction([*lower_rules, *upper_rules])

    def _narrow_by_alternatives(self, rule: Rule) -> None:
        """Narrows each field of an `or` to the least interval that holds it under every option."""
        outcomes = []
        # Each option narrows a copy, and the originals are put back afterwards.
        by_field, reasons = self.by_field, self.reasons
        for option in _operands(rule.condition, "or"):
            self.by_field, self.reasons = dict(by_field), dict(reasons)
            try:
                system: list[Inequality] = []
                for condition in _operands(option, "and"):
                    system += inequalities(condition, rule) or ()
                self.narrow(system)
                outcomes.append(self.by_field)
            except BadSpec:
                pass  # This option can never hold.
        self.by_field, self.reasons = by_field, reasons
        if not outcomes:
            return

        for field in rule.condition.fields():
            hull = min(o[field][0] for o in outcomes), max(o[field][1] for o in outcomes)
            self.restrict(field, hull, Inequality({}, rule.scope, (rule,)))


def _field_name(atom: Expr) -> str:
    return atom.field.name if atom.field else ""


def _operands(expr: Expr, op: str) -> list[Expr]:
    """Flattens a chain of one operator: `a or b or c` gives [a, b, c]."""
    if expr.op == op:
        return [part for arg in expr.args for part in _operands(arg, op)]
    return [expr]
