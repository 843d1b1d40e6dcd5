"""Comparisons, rewritten as polynomials that must not be negative."""

import math
from typing import NamedTuple

from harness.inputs.spec.expressions import polynomials as P
from harness.inputs.spec.expressions.polynomials import Poly
from harness.inputs.spec.expressions.terms import apply, deepest
from harness.inputs.spec.model import Expr, Kind, Rule, Scope, constant

_MOST_SPLITS = 5
"""The recursion depth of `simplified`. Each level may double the number of inequalities."""


class Inequality(NamedTuple):
    """`poly >= 0` on each row of a scope, and the rules that it follows from."""

    poly: Poly
    scope: Scope
    rules: tuple[Rule, ...]

    @property
    def condition(self) -> Expr:
        """The inequality as an expression that can be evaluated."""
        return apply("<=", constant(0), P.expression(self.poly))

    @property
    def is_partial(self) -> bool:
        """Whether it names a place that may not exist, such as `a[i+1]`, where it is void."""
        return any(part.op == "at" for atom in P.atoms(self.poly) for part in atom.walk())


def inequalities(condition: Expr, rule: Rule) -> list[Inequality] | None:
    """Rewrites a comparison of numbers as inequalities. Returns None for any other condition."""
    if condition.op not in ("<=", "<", "=") or not all(map(_is_number, condition.args)):
        return None
    left, right = condition.args
    difference = P.poly(apply("-", right, left))
    if condition.op == "<":
        polys = [P.add(difference, P.number(-1))]
    elif condition.op == "=":
        polys = [difference, P.negated(difference)]
    else:
        polys = [difference]
    return [part for poly in polys for part in simplified(Inequality(poly, rule.scope, (rule,)))]


def _is_number(expr: Expr) -> bool:
    is_text = isinstance(expr.value, str) or (expr.field and expr.field.kind is Kind.TEXT)
    return not is_text and expr.op != "tuple"


def simplified(inequality: Inequality, splits: int = 0) -> list[Inequality]:
    """Returns equivalent inequalities that avoid `min`, `max`, `abs`, `//` and roots if possible.

    For example, `k - abs(x) >= 0` becomes `k - x >= 0` and `k + x >= 0`.
    """
    if splits < _MOST_SPLITS:
        for term in inequality.poly:
            if parts := _split(inequality, term):
                plain: list[Inequality] = []
                for part in parts:
                    plain += simplified(part, splits + 1)
                return plain

    # All values are integers, so the constant may be rounded down: 2x - 3 >= 0 is x - 2 >= 0.
    common = math.gcd(*(factor for term, factor in inequality.poly.items() if term)) or 1
    reduced = {term: factor // common for term, factor in inequality.poly.items()}
    return [inequality._replace(poly=P.add({}, reduced))]


def _split(inequality: Inequality, term: P.Monomial) -> list[Inequality]:
    """Returns equivalent inequalities without this term's function, or [] if it has to stay."""
    if len(term) != 1:
        return []
    ((atom, power),) = term
    if power != 1:
        return []

    poly, scope, rules = inequality
    factor, rest = poly[term], P.add(poly, {term: poly[term]}, -1)
    args = [P.poly(arg) for arg in atom.args if _is_number(arg)]
    # A lower bound on a minimum, or an upper bound on a maximum, holds for each of its operands.
    if factor > 0:
        op_of_numbers, op_of_a_list = "min", "least"
    else:
        op_of_numbers, op_of_a_list = "max", "greatest"

    polys: list[Poly] = []
    if atom.op == "//" and abs(factor) == 1:
        divisor = P.value_of(args[1]) or 0
        if divisor > 0:
            # Multiplied through by the divisor: `x // 3 <= k` is `x <= 3 * k + 2`.
            rounding = P.number(divisor - 1 if factor < 0 else 0)
            polys = [P.add(P.add(rounding, args[0], factor), rest, divisor)]
    elif atom.op == "isqrt" and factor > 0:
        spare = P.value_of(rest) or 0
        if spare < 0:
            # `isqrt(x) >= 3` is `x >= 9`.
            polys = [P.add(args[0], P.number((spare // factor) ** 2), -1)]
    elif atom.op == "abs" and factor < 0:
        polys = [P.add(rest, args[0], factor), P.add(rest, args[0], -factor)]
    elif atom.op == op_of_numbers:
        polys = [P.add(rest, arg, factor) for arg in args]
    elif atom.op == op_of_a_list and _names_only_scalars(rest):
        # `max(a) <= k` bounds each value of a.
        scope = deepest(atom.args[0].scope, *(other.scope for other in P.atoms(rest))) or scope
        polys = [P.add(rest, arg, factor) for arg in args]
    return [Inequality(part, scope, rules) for part in polys]


def _names_only_scalars(poly: Poly) -> bool:
    """Whether it names only single values, outside every repeat."""
    return all(a.op == "field" and a.scope and not a.scope.parent for a in P.atoms(poly))
