"""Comparisons, rewritten as polynomials that must not be negative."""

import math
from typing import NamedTuple

from harness.inputs.spec import polynomials as P
from harness.inputs.spec.model import Expr, Kind, Rule, Scope, constant
from harness.inputs.spec.polynomials import Poly
from harness.inputs.spec.terms import apply, deepest

_MOST_SPLITS = 5


class Inequality(NamedTuple):
    """`poly >= 0` on each row of a scope, and the rules that it follows from."""

    poly: Poly
    scope: Scope
    rules: tuple[Rule, ...]

    @property
    def condition(self) -> Expr:
        return apply("<=", constant(0), P.expression(self.poly))

    @property
    def is_partial(self) -> bool:
        """It names a place that may not exist, and there it does not apply."""
        return any(part.op == "at" for atom in P.atoms(self.poly) for part in atom.walk())


def inequalities(condition: Expr, rule: Rule) -> list[Inequality] | None:
    """None if the condition is no comparison of numbers."""
    if condition.op not in ("<=", "<", "=") or not all(map(_is_number, condition.args)):
        return None
    difference = P.poly(apply("-", *condition.args[::-1]))
    polys = [P.add(difference, P.number(-(condition.op == "<")))]
    polys += [P.negated(difference)] * (condition.op == "=")
    whole = [Inequality(poly, rule.scope, (rule,)) for poly in polys]
    return [part for one in whole for part in simplified(one)]


def _is_number(expr: Expr) -> bool:
    is_text = isinstance(expr.value, str) or (expr.field and expr.field.kind is Kind.TEXT)
    return not is_text and expr.op != "tuple"


def simplified(one: Inequality, splits: int = 0) -> list[Inequality]:
    """Without the `min`, `max`, `abs`, `//` and roots that only stand for plainer inequalities."""
    for term, factor in one.poly.items() if splits < _MOST_SPLITS else ():
        if len(term) != 1 or (only := next(iter(term)))[1] != 1:
            continue
        atom, rest = only[0], P.add(one.poly, {term: factor}, -1)
        args, scope = [P.poly(arg) for arg in atom.args if _is_number(arg)], one.scope
        if atom.op == "//" and abs(factor) == 1 and (divisor := P.value_of(args[1]) or 0) > 0:
            slack = P.number((divisor - 1) * (factor < 0))
            polys = [P.add(P.add(slack, args[0], factor), rest, divisor)]
        elif atom.op == "isqrt" and factor > 0 and (spare := P.value_of(rest) or 0) < 0:
            polys = [P.add(args[0], P.number((spare // factor) ** 2), -1)]
        else:
            if atom.op == "abs" and factor < 0:
                args.append(P.negated(args[0]))
            elif atom.op == ("least" if factor > 0 else "greatest") and _is_plain(rest):
                scope = deepest(atom.args[0].scope, *(a.scope for a in P.atoms(rest))) or scope
            elif atom.op != ("min" if factor > 0 else "max"):
                continue
            polys = [P.add(rest, arg, factor) for arg in args]
        parts = (Inequality(poly, scope, one.rules) for poly in polys)
        return [plain for part in parts for plain in simplified(part, splits + 1)]
    common = math.gcd(*(factor for term, factor in one.poly.items() if term)) or 1
    reduced = {term: factor // common for term, factor in one.poly.items()}
    return [one._replace(poly=P.add({}, reduced))]


def _is_plain(poly: Poly) -> bool:
    return all(a.op == "field" and a.scope and not a.scope.parent for a in P.atoms(poly))
