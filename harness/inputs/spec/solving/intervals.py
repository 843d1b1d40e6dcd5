"""The least and greatest value that each field, and so each expression, can have."""

import math
from collections.abc import Sequence
from typing import Any

from harness.inputs.spec import polynomials as P
from harness.inputs.spec.errors import BadSpec
from harness.inputs.spec.functions import MOST_BITS, power
from harness.inputs.spec.model import Expr, Field, Kind, Model, Rule, Scope
from harness.inputs.spec.polynomials import Poly
from harness.inputs.spec.solving.inequalities import Inequality, inequalities

Interval = tuple[Any, Any]
"""Two integers, or infinities."""
EVERYTHING: Interval = (-math.inf, math.inf)
_ROUNDS = 12


def _plus(a: Any, b: Any) -> Any:
    # A float cannot hold a huge integer, so an infinity is never combined with one.
    return a if type(a) is float else b if type(b) is float else a + b


def _times(a: Any, b: Any) -> Any:
    if not a or not b:
        return 0
    if float in (type(a), type(b)) or a.bit_length() + b.bit_length() > 2 * MOST_BITS:
        return math.inf if (a > 0) == (b > 0) else -math.inf
    return a * b


def _product(a: Interval, b: Interval) -> Interval:
    corners = [_times(x, y) for x in a for y in b]
    return min(corners), max(corners)


def _magnitude(a: Interval) -> Interval:
    return max(0, a[0], -a[1]), max(-a[0], a[1])


def _power(base: Interval, exponent: Interval) -> Interval:
    low, high = _magnitude(base)
    if math.inf in (high, exponent[1]):
        return (0, math.inf) if base[0] >= 0 or exponent == (2, 2) else EVERYTHING
    top = max(1, power(high, exponent[1]))
    if base[0] >= 0 or exponent == (2, 2):
        return power(low, exponent[0]) if exponent[0] >= 0 and low else 0, top
    return -top, top


def _quotient(a: Interval, b: Interval) -> Interval:
    if b[0] > 0 and float not in map(type, b):
        corners = [x if type(x) is float else x // y for x in a for y in b]
        return min(corners), max(corners)
    top = _magnitude(a)[1]
    return 0 if a[0] >= 0 and b[0] >= 0 else -top, top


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
        low = high = 0
        for term, factor in poly.items():
            part: Interval = factor, factor
            for atom, n in term:
                part = _product(part, self.of(atom) if n == 1 else _power(self.of(atom), (n, n)))
            low, high = _plus(low, part[0]), _plus(high, part[1])
        return low, high

    def of(self, expr: Expr) -> Interval:
        op = expr.op
        if op == "constant":
            return EVERYTHING if isinstance(expr.value, str) else (expr.value, expr.value)
        if op in ("field", "at") and expr.field:
            return self.known[expr.field]
        if op == "occurrences":
            return 1, math.inf
        if op == "place" and expr.scope and expr.scope.count:
            return 1, max(1, self.of(expr.scope.count)[1])
        args = [self.of(arg) for arg in expr.args]
        if op in ("+", "-"):
            a, b = args[0], args[1] if op == "+" else (-args[1][1], -args[1][0])
            return _plus(a[0], b[0]), _plus(a[1], b[1])
        if op == "sum" and expr.scope and (inner := expr.args[0].scope):
            total = args[0]
            for step in inner.chain[len(expr.scope.chain) :]:
                low, high = self.of(step.count) if step.count else (1, 1)
                total = _product(total, (max(0, low), high))
            return total
        if op in ("min", "max"):
            pick = min if op == "min" else max
            return pick(args[0][0], args[1][0]), pick(args[0][1], args[1][1])
        if op in ("*", "^", "//"):
            return {"*": _product, "^": _power, "//": _quotient}[op](*args)
        if op == "%":
            return (0, _plus(args[1][1], -1)) if args[1][0] > 0 else _quotient(args[1], (-1, 1))
        if op in ("least", "greatest", "abs"):
            return _magnitude(args[0]) if op == "abs" else args[0]
        if op in ("gcd", "common divisor", "isqrt", "lcm"):
            tops = [_magnitude(arg)[1] for arg in args]
            return 0, _times(*tops) if op == "lcm" else max(tops)
        return 0, 1

    def why(self, one: Inequality) -> tuple[Rule, ...]:
        """The rules that keep a polynomial from being larger."""
        rules = list(one.rules)
        for term, factor in one.poly.items():
            for field in P.fields({term: factor}):
                rules += self.reasons.get((field, factor > 0), ())
        return tuple(dict.fromkeys(rules))

    def narrow(self, ones: Sequence[Inequality], choices: Sequence[Rule] = ()) -> None:
        """By inequalities, and by rules with an `or`. Raises `BadSpec` at a contradiction."""
        solved = [
            (one, atom.field, parts)
            for one in ones
            if not one.is_partial
            for atom in sorted(P.atoms(one.poly), key=lambda a: a.field.name if a.field else "")
            if atom.field and atom.scope in one.scope.chain
            if (parts := P.linear(one.poly, atom.field))
        ]
        for _ in range(_ROUNDS):
            before = dict(self.known)
            for one, field, (slope, rest) in solved:
                if self.has_rows(one.scope.chain[len(field.scope.chain) :]):
                    self._solve(one, field, self.of_poly(slope), self.of_poly(rest)[1])
            for rule in choices:
                self._hull(rule)
            if before == self.known:
                break

    def has_rows(self, scopes: Sequence[Scope]) -> bool:
        """A rule on the rows of a list says nothing of other names while that may be empty."""
        return all(scope.count and self.of(scope.count)[0] > 0 for scope in scopes)

    def _solve(self, one: Inequality, field: Field, slope: Interval, rest: Any) -> None:
        if type(rest) is float or slope[0] <= 0 <= slope[1]:
            return
        reach = max(0 if type(x) is float else rest // abs(x) for x in slope)
        self.restrict(field, (-reach, math.inf) if slope[0] > 0 else (-math.inf, reach), one)

    def restrict(self, field: Field, limit: Interval, one: Inequality) -> None:
        low, high = self.known[field]
        if limit[0] <= low and high <= limit[1]:
            return
        others = {term: x for term, x in one.poly.items() if (field.ref, 1) not in term}
        why = self.why(one._replace(poly=others))
        for end, moved in ((False, limit[0] > low), (True, limit[1] < high)):
            if moved:
                self.reasons[field, end] = why
        self.known[field] = low, high = max(low, limit[0]), min(high, limit[1])
        if low > high:
            raise contradiction(
                [r for end in (False, True) for r in self.reasons.get((field, end), ())]
            )

    def _hull(self, rule: Rule) -> None:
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
    return [part for arg in expr.args for part in _parts(arg, op)] if expr.op == op else [expr]
