"""Rules that hold only at some places of a list, such as `a[i] >= 1 (2 <= i <= n)`."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from harness.inputs.spec.expressions import polynomials as P
from harness.inputs.spec.expressions.interval_arithmetic import Interval
from harness.inputs.spec.expressions.terms import apply
from harness.inputs.spec.model import Expr, Field, Rule
from harness.inputs.spec.solving.inequalities import Inequality, inequalities
from harness.inputs.spec.solving.intervals import Intervals

_SIGNS = {"lower": 1, "upper": -1}
"""A bound of each side is an inequality `sign * field + rest >= 0`."""


class LentBound(NamedTuple):
    """A bound that a rule gives to only some places of a list, but that is used for all of them."""

    field: Field
    side: str
    end: int
    rule: Rule

    @property
    def beyond(self) -> int:
        """The nearest value outside the bound."""
        return self.end - _SIGNS[self.side]


def relaxed(rules: Sequence[Rule], intervals: Intervals) -> Iterator[Inequality]:
    """Yields an inequality on all places for each that holds on only some (the big-M method).

    Outside its range of places, each gets so much slack that any values satisfy it. The rule can
    then be met by construction, rather than by trying again.
    """
    for when, inequality in _ranged_inequalities(rules):
        slack = -intervals.of_poly(inequality.poly)[0]
        if 0 < slack < math.inf:
            yield inequality._replace(
                poly=P.add(inequality.poly, P.poly(apply("not", when)), slack)
            )


def lend_bounds(field: Field, rules: Sequence[Rule], intervals: Intervals) -> Iterator[LentBound]:
    """Gives all of a list the widest bounds that only some places have, and yields them."""
    for (side, sign), known in zip(_SIGNS.items(), intervals.by_field[field], strict=True):
        if abs(known) < math.inf:
            continue
        partial = [inequality for _, inequality in _ranged_inequalities(rules)]
        ranged = _ends(field, sign, partial, intervals)
        if not ranged:
            continue

        # A rule on one place, such as `a[1] = 0`, may ask for a value beyond those.
        others: list[Inequality] = []
        for rule in rules:
            others += inequalities(rule.condition, rule) or ()
        ends = [*ranged, *_ends(field, sign, others, intervals)]
        rule = next(iter(ranged.values()))

        limit: Interval
        if side == "lower":
            end = min(ends)
            limit = end, math.inf
        else:
            end = max(ends)
            limit = -math.inf, end
        intervals.restrict(field, limit, Inequality({}, field.scope, (rule,)))
        yield LentBound(field, side, end, rule)


def _ranged_inequalities(rules: Sequence[Rule]) -> Iterator[tuple[Expr, Inequality]]:
    """Yields (condition on places, inequality) for the rules that hold only at some places."""
    for rule in rules:
        when = rule.condition.premise()
        if when and any(part.op == "place" for part in when.walk()):
            for part in rule.condition.args[1].conjuncts():
                for inequality in inequalities(part, rule) or ():
                    yield when, inequality


def _ends(
    field: Field, sign: int, system: Sequence[Inequality], intervals: Intervals
) -> dict[int, Rule]:
    """Returns the widest bound that each inequality puts on one side, with its rule."""
    ends = {}
    for inequality in system:
        own = [atom for atom in P.atoms(inequality.poly) if field in atom.fields()]
        if len(own) != 1 or own[0].op not in ("field", "at") or own[0].field is not field:
            continue
        slope, rest = P.split(inequality.poly, own[0]) or ({}, {})
        reach = intervals.of_poly(rest)[1]
        if slope == P.number(sign) and reach < math.inf:
            ends[-sign * reach] = inequality.rules[0]
    return ends
