"""Meets an inequality on a list's least and greatest value, such as `max(a) - min(a) <= k`."""

from collections.abc import Iterator, Sequence

from harness.inputs.spec import polynomials as P
from harness.inputs.spec.evaluation import compile_expr
from harness.inputs.spec.model import Expr, Scope
from harness.inputs.spec.solving.inequalities import Inequality
from harness.inputs.spec.solving.intervals import Intervals
from harness.inputs.spec.solving.steps import Draft, Repair, Step
from harness.inputs.spec.table import Rows

_Ends = tuple[int, int]
"""Something of the least value, and the same of the greatest."""


def fit_extremes(step: Step, one: Inequality, intervals: Intervals) -> Iterator[Inequality]:
    """Gives the step a fitter if the rule is of this kind. Yields what it asks of other fields."""
    field = step.field
    terms = [P.monomial(Expr(op, (field.ref,), scope=one.scope)) for op in ("least", "greatest")]
    on_least, on_greatest = (one.poly.get(term, 0) for term in terms)
    rest = {term: factor for term, factor in one.poly.items() if term not in terms}
    if not (on_least or on_greatest) or field in P.fields(rest):
        return
    weights = on_least, on_greatest
    step.repairs.append(_stretched(step, one.scope, weights, P.expression(rest)))
    if intervals.has_rows(field.scope.chain[len(one.scope.chain) :]):
        best = max(_worth(weights, ends) for ends in _corners(step.least, step.most))
        yield one._replace(poly=P.add(rest, P.number(best)))


def _corners(low: int, high: int) -> list[_Ends]:
    return [(low, low), (low, high), (high, high)]


def _worth(weights: _Ends, ends: _Ends) -> int:
    return weights[0] * ends[0] + weights[1] * ends[1]


def _stretched(step: Step, outer: Scope, weights: _Ends, rest: Expr) -> Repair:
    """Each list keeps its shape. Its ends move towards a corner that will do, just far enough."""
    evaluate = compile_expr(rest)

    def fit(draft: Draft) -> Sequence[int]:
        groups, column = Rows(draft.table, outer), draft.column
        spans = draft.table.spans(step.field.scope, outer)
        for (start, stop), spare in zip(spans, groups.listed(evaluate(groups)), strict=True):
            if not (values := column[start:stop]):
                continue
            ends = min(values), max(values)
            if (need := -spare - _worth(weights, ends)) <= 0:
                continue
            lows, highs = zip(*map(draft.bounds, range(start, stop)), strict=True)
            corners = [c for c in _corners(min(lows), max(highs)) if _worth(weights, c) >= -spare]
            if corners:
                moved = _towards(ends, draft.dice.choice(corners), weights, need)
                column[start:stop] = map(min, highs, map(max, lows, _rescaled(values, *moved)))
        return ()

    return fit


def _towards(ends: _Ends, corner: _Ends, weights: _Ends, need: int) -> _Ends:
    gain = _worth(weights, corner) - _worth(weights, ends)
    least, greatest = (
        end + (need * (goal - end) + (gain - 1) * (weight > 0)) // gain
        for end, goal, weight in zip(ends, corner, weights, strict=True)
    )
    return (least, greatest) if least <= greatest else corner


def _rescaled(values: list[int], least: int, greatest: int) -> list[int]:
    low, high = min(values), max(values)
    if low == high:
        return [least] * (len(values) - 1) + [greatest]
    return [least + (value - low) * (greatest - least) // (high - low) for value in values]
