"""Meets a rule on how often each value of a list comes, such as `count(a, a) = 2`."""

from collections.abc import Iterable, Iterator, Sequence

from harness.inputs.spec import polynomials as P
from harness.inputs.spec.evaluation import compile_expr
from harness.inputs.spec.functions import occurrences
from harness.inputs.spec.model import Expr, Field, Rule
from harness.inputs.spec.polynomials import Poly
from harness.inputs.spec.solving import distinct
from harness.inputs.spec.solving.inequalities import Inequality
from harness.inputs.spec.solving.steps import Draft, Repair, Step
from harness.inputs.spec.table import Rows


def fit_occurrences(
    step: Step, one: Inequality, ranges: Iterable[tuple[Poly, tuple[Rule, ...]]]
) -> Iterator[Inequality]:
    """Gives the step a fitter if the rule is of this kind. Yields what it asks of the list's size.

    `ranges` are upper limits on the number of different values.
    """
    field, outer = step.field, step.field.group
    term = P.monomial(Expr("occurrences", (field.ref,), scope=field.scope))
    rest = {other: factor for other, factor in one.poly.items() if other != term}
    if field in P.fields(rest) or any(atom.scope not in outer.chain for atom in P.atoms(rest)):
        return
    if one.poly.get(term) == 1:
        step.repairs.insert(0, _gathered(field, P.expression(P.negated(rest))))
    elif one.poly.get(term) == -1:
        step.repairs.append(distinct.crowded(field, outer, P.expression(rest)))
        rows = P.summed(P.number(1), field.scope, outer)
        for room, rules in ranges:
            yield Inequality(P.add(P.multiply(room, rest), rows, -1), outer, one.rules + rules)


def _gathered(field: Field, fewest: Expr) -> Repair:
    """Rows that are next to each other by value come to share one, in sets of the `fewest`."""
    evaluate = compile_expr(fewest)

    def fit(draft: Draft) -> Sequence[int]:
        groups, column = Rows(draft.table, field.group), draft.column
        spans = draft.table.spans(field.scope, field.group)
        for (start, stop), size in zip(spans, groups.listed(evaluate(groups)), strict=True):
            if min(occurrences(column[start:stop], column[start:stop]), default=size) >= size:
                continue
            rows = sorted(range(start, stop), key=column.__getitem__)
            last = max(0, len(rows) // size - 1)
            for at, row in enumerate(rows):
                low, high = draft.bounds(row)
                column[row] = max(low, min(high, column[rows[min(at // size, last) * size]]))
        return ()

    return fit
