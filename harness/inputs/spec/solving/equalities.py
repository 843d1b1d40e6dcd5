"""Chooses the fitters for rules that say what must differ, and what must be equal."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from harness.inputs.spec import polynomials as P
from harness.inputs.spec.model import Expr, Field, Kind, Rule, Scope, constant
from harness.inputs.spec.solving import distinct, fitters, places
from harness.inputs.spec.solving.inequalities import Inequality
from harness.inputs.spec.solving.solver import Solver, check_of
from harness.inputs.spec.solving.steps import Step
from harness.inputs.spec.terms import apply, folded


class DistinctValues:
    """Fits a step to a `distinct` rule, and says how many rows there is room for."""

    def __init__(self, step_of: Mapping[Field, Step], order: Mapping[Field, int]) -> None:
        self._step_of, self._order = step_of, order

    def fit_distinct(self, step: Step, rule: Rule, solver: Solver) -> Iterator[Inequality]:
        field, args, outer = step.field, rule.condition.args, rule.scope

        def made_before(expr: Expr) -> bool:
            return all(self._order[other] < self._order[field] for other in expr.fields())

        if field.ref in args:
            step.is_distinct = True
            taken = [arg for arg in args if made_before(arg)]
            step.repairs.append(distinct.values(step, outer, taken))
            if is_met_by_fitters(rule):
                so_far = rule.condition._replace(args=(*taken, field.ref))
                solver.fitted.append(check_of(so_far, outer, rule, field))
            step.needs.update(*(arg.fields() for arg in taken))
            needed = P.summed(P.number(1), field.scope, outer)
            for room, rules in solver.ranges(outer):
                yield Inequality(P.add(room, needed, -1), outer, (rule, *rules))
        elif len(args) == 1 and args[0].op == "tuple" and field.ref in args[0].args:
            others = [part for part in args[0].args if part != field.ref]
            later = [part for part in others if not made_before(part)]
            rooms = [self._room(part, outer) for part in (field.ref, *later)]
            if args[0].scope is not field.scope:
                return
            if not later:
                step.repairs.append(distinct.tuples(step, outer, others))
            elif len(later) == len(others) and all(rooms):
                known = [room for room in rooms if room]
                step.repairs.append(distinct.crowded(field, outer, folded("*", known[1:])))
                needed = P.summed(P.number(1), field.scope, outer)
                own = [room for room, _ in solver.ranges(outer)]
                for room in own:
                    capacity = P.multiply(room, P.poly(folded("*", known[1:])))
                    yield Inequality(P.add(capacity, needed, -1), outer, (rule,))

    def _room(self, part: Expr, outer: Scope) -> Expr | None:
        """At most how many values a part of a tuple has."""
        if part.op != "field" or not part.field:
            return None
        step = self._step_of[part.field]
        if pattern := part.field.pattern:
            return constant(len(pattern.letters)) if pattern.kind == "letters" else None
        low, high = (
            bound if bound and bound.scope in outer.chain else constant(end)
            for bound, end in ((step.low_expr, step.least), (step.high_expr, step.most))
        )
        size = apply("+", apply("-", high, low), constant(1))
        return constant(len(step.domain)) if step.domain else size


def is_met_by_fitters(rule: Rule) -> bool:
    """A `distinct` of plain numbers: each is kept apart from those that were made before it."""
    args = rule.condition.args
    return (
        rule.condition.op == "distinct"
        and len(set(args)) == len(args)
        and all(
            arg.op == "field"
            and arg.field
            and arg.field.kind is not Kind.TEXT
            and rule.scope in arg.field.scope.chain
            for arg in args
        )
    )


def link_ends(steps: Sequence[Step]) -> None:
    """Finds the ends of intervals of which no more is asked than order and `distinct`."""

    def is_free(step: Step) -> bool:
        is_held = step.is_size or step.domain or step.checks or len(step.repairs) != 1
        return step.field.kind is Kind.NUMBER and step.is_distinct and not is_held

    for first, step in pairwise(steps):
        if first.field.scope is step.field.scope and is_free(first) and is_free(step):
            gaps = [
                (side, P.value_of(P.add(P.poly(bound), P.poly(first.field.ref), -1)))
                for side, bound in ((1, step.low_expr), (-1, step.high_expr))
                if bound and first.field in bound.fields()
            ]
            if len(gaps) == 1 and gaps[0][1] in (0, gaps[0][0]) and not first.other_end:
                step.other_end = first, gaps[0][0]


def fit_equation(step: Step, rule: Rule) -> None:
    """For `prime(p)`, `a[1] = 0` and `n % k = 0`, which random tries would seldom meet."""
    field, condition = step.field, rule.condition
    if field.kind is Kind.TEXT:
        return
    if condition.op == "prime" and condition.args == (field.ref,) and not step.domain:
        step.repairs.insert(0, fitters.prime)
    for one, other in (condition.args, condition.args[::-1]) if condition.op == "=" else ():
        if one.op == "at" and one.field is field:
            step.repairs.append(places.pinned(step, rule.scope, one, other))
            return
        is_own = one.op == "%" and one.args[0] == field.ref and rule.scope is field.scope
        if is_own and field not in (*one.args[1].fields(), *other.fields()):
            step.repairs.insert(0, fitters.congruent(field, one.args[1], other))
