"""Rules that hold only at some places of a list, such as `a[i] >= 1 (2 <= i <= n)`."""

import math
from collections.abc import Iterator, Sequence

from harness.inputs.spec import polynomials as P
from harness.inputs.spec.generation.inequalities import Inequality, inequalities
from harness.inputs.spec.generation.intervals import Intervals
from harness.inputs.spec.model import Expr, Field, Rule
from harness.inputs.spec.terms import apply, folded


def _ranged_inequalities(rules: Sequence[Rule]) -> Iterator[tuple[Expr, Inequality]]:
    """Each with the condition on places under which it holds."""
    for rule in rules:
        if rule.condition.op != "or" or rule.condition.args[0].op != "not":
            continue
        (when,), condition = rule.condition.args[0].args, rule.condition.args[1]
        if any(part.op == "place" for part in when.walk()):
            for part in condition.conjuncts():
                for one in inequalities(part, rule) or ():
                    yield when, one


def relaxed(rules: Sequence[Rule], intervals: Intervals) -> Iterator[Inequality]:
    """Inequalities for every place, so that they are met by construction and not by trying again.

    Outside its range, each gets so much slack that it holds for any values (the big-M method).
    """
    for when, one in _ranged_inequalities(rules):
        slack = -intervals.of_poly(one.poly)[0]
        if 0 < slack < math.inf:
            yield one._replace(poly=P.add(one.poly, P.poly(apply("not", when)), slack))


def lend_bounds(field: Field, rules: Sequence[Rule], intervals: Intervals) -> Iterator[Rule]:
    """Gives a name that has a bound only in some ranges the widest of those bounds everywhere.

    Yields the assumption that it makes: that every place is in some range.
    """
    for sign, side in ((1, "lower"), (-1, "upper")):
        if type(intervals.known[field][sign < 0]) is not float:
            continue
        ranged = list(_ranged_bounds(field, sign, rules, intervals))
        if not ranged:
            continue
        bounds = [*ranged, *_pinned_values(field, sign, rules, intervals)]
        end = -sign * max(reach for _, reach, _ in bounds)
        rule = ranged[0][2]
        limit = (end, math.inf) if sign > 0 else (-math.inf, end)
        intervals.restrict(field, limit, Inequality({}, field.scope, (rule,)))
        warning = (
            f"{field.name} has no {side} bound at the places that {rule.text} leaves out, "
            f"so cases keep to {end} there too. Add a rule for those places"
        )
        yield Rule(folded("or", [when for when, _, _ in bounds]), field.scope, warning, rule.line)


_Bound = tuple[Expr, int, Rule]
"""Where it holds, the greatest `rest` in `sign * field + rest >= 0`, and its rule."""


def _ranged_bounds(
    field: Field, sign: int, rules: Sequence[Rule], intervals: Intervals
) -> Iterator[_Bound]:
    for when, one in _ranged_inequalities(rules):
        parts = P.linear(one.poly, field)
        if parts and parts[0] == P.number(sign) and when.scope in (None, *field.scope.chain):
            reach = intervals.of_poly(parts[1])[1]
            if reach < math.inf:
                yield when, reach, one.rules[0]


def _pinned_values(
    field: Field, sign: int, rules: Sequence[Rule], intervals: Intervals
) -> Iterator[_Bound]:
    """From rules on single places, such as `a[1] = 0`."""
    for rule in rules:
        for one in inequalities(rule.condition, rule) or ():
            own = [atom for atom in P.atoms(one.poly) if field in atom.fields()]
            if len(own) != 1 or own[0].op != "at" or own[0].field is not field:
                continue
            slope, rest = P.split(one.poly, own[0]) or ({}, {})
            reach = intervals.of_poly(rest)[1]
            scopes = field.scope.chain[-len(own[0].args) :]
            is_in_reach = all(place.scope in (None, *field.scope.chain) for place in own[0].args)
            if slope == P.number(sign) and reach < math.inf and is_in_reach:
                hits = [
                    apply("=", Expr("place", scope=scope), place)
                    for scope, place in zip(scopes, own[0].args, strict=True)
                ]
                yield folded("and", hits), reach, rule
